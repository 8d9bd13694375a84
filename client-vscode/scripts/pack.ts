import { cpSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build, type BuildOptions } from 'esbuild';
import { version } from '../../package.json';
import { narrowDoors } from '../../scripts/narrow-doors.ts';
import { thirdPartyNotices } from '../../scripts/third-party-notices.ts';
import { removePath } from '../../server/engine/host/transaction/remove.ts';

// Usage: pack.ts [FILE.vsix], in client-vscode/. The root must be built first.
const packagePath = resolve(process.argv[2] ?? `trismind-${version}.vsix`);

removePath('dist');
const shared: BuildOptions = {
  bundle: true,
  minify: true,
  keepNames: true,
  logLevel: 'warning',
  plugins: [narrowDoors],
};
const { metafile } = await build({
  ...shared,
  metafile: true,
  entryPoints: ['src/extension.ts'],
  outfile: 'dist/extension.cjs',
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
});
await build({ ...shared, entryPoints: ['src/webview/prompt.ts'], outfile: 'dist/prompt.js' });
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(metafile));

cpSync('../dist', 'dist/server', { recursive: true });
// "Go to Type Definition" opens these, beside the server's folder.
cpSync('../schemas', 'dist/schemas', { recursive: true });
writeFileSync('dist/server/package.json', '{ "type": "module" }\n');

await createVSIX({
  packagePath,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
  rewriteRelativeLinks: false,
});
