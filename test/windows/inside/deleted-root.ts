// Watches a root that is deleted and made again, and prints what was reported at each stage.
import { mkdirSync, rmdirSync, watch } from 'node:fs';
import { resolve, toNamespacedPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WatchedDisk } from '../../../server/engine/host/watch/watched-disk.ts';

const root = resolve('会被删除');
const reported: string[] = [];
let isDeleted = false;

/** Wine says nothing of the deletion, so this sends what Windows does, for as long as the watch is open. */
const flooding: ConstructorParameters<typeof WatchedDisk>[2] = (path, options, listener) => {
  const watcher = watch(path, options, listener);
  const flood = setInterval(() => isDeleted && listener('rename', toNamespacedPath(root)), 1);
  return watcher.on('close', () => clearInterval(flood));
};

async function nextReports() {
  for (let waited = 0; reported.length === 0 && waited < 20_000; waited += 50) await sleep(50);
  await sleep(300);
  return reported.splice(0);
}

mkdirSync(root);
const disk = new WatchedDisk(root, { changed: (path) => reported.push(path), limitReached() {} }, flooding);
disk.list('');
rmdirSync(root);
isDeleted = true;
const gone = await nextReports();
isDeleted = false;
disk.list('');
mkdirSync(root);
const back = await nextReports();
disk.close();
console.log(JSON.stringify({ gone, back }));
