import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { changeOf } from '../../server/engine/base/change.ts';
import {
  commitChange,
  recoverInterruptedWrite,
  withWriteLock,
} from '../../server/engine/host/transaction/transaction.ts';
import { diskDyingAtTheEnd, diskStruckAt, quickDisk, WRITES, write } from './writes.ts';

const [root = '', job = '', argument = '', change = ''] = process.argv.slice(2);
const { disk } = diskStruckAt(Number(argument), () => process.kill(process.pid, 'SIGKILL'), { changingOnly: true });

if (job === 'recover') {
  await recoverInterruptedWrite(root, { disk });
} else if (job === 'hang') {
  const hang = () => {
    console.log('hanging');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
  };
  await write(root, WRITES.rename, { disk: diskDyingAtTheEnd(hang) });
} else if (job === 'append') {
  for (let round = 0; round < 15; round++) {
    await recoverInterruptedWrite(root);
    await withWriteLock(root, () => {
      const edits = ['one.log', 'two.log'].map((path) => {
        const before = readFileSync(join(root, path), 'utf8');
        return { path, before, edits: [{ start: 0, end: 0, text: `${argument} ${round}\n` }] };
      });
      return commitChange(root, changeOf({ edits }), { disk: quickDisk });
    });
  }
} else {
  await write(root, JSON.parse(change), { disk });
}
