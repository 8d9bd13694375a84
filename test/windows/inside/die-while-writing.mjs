// Loaded before the program. It ends the process as soon as a Skill's folder has moved.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { renameSync } = fs;
fs.renameSync = (from, to) => {
  renameSync(from, to);
  if (/\\skills\\[^\\]+$/.test(to)) process.kill(process.pid, 'SIGKILL');
};
syncBuiltinESMExports();
