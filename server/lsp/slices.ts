import type { CancellationToken } from 'vscode-languageserver';
import { letMessagesThrough } from '../engine/api/base.ts';
import { type Project, referenceIndexOf } from '../engine/api/index.ts';
import { loadParsers } from './diagnostics/parsers.ts';
import { throwIfCancelled } from './errors.ts';

const SLICE_MS = 3;

/** Starts a slice of background work. The function says when it is time to let messages through. */
export function startSlice(): () => boolean {
  const end = performance.now() + SLICE_MS;
  return () => performance.now() >= end;
}

/** Lets other messages through between the slices, the cancellation among them. */
export async function inSlices(
  update: (shouldPause: () => boolean) => boolean,
  token?: CancellationToken,
): Promise<void> {
  for (throwIfCancelled(token); !update(startSlice()); throwIfCancelled(token)) await letMessagesThrough();
}

/** For a list that may be as long as the project. The project can change between its items. */
export async function mapInSlices<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item) => Result,
  token?: CancellationToken,
): Promise<Result[]> {
  const results: Result[] = [];
  let shouldPause = startSlice();
  for (const item of items) {
    results.push(convert(item));
    if (!shouldPause()) continue;
    await letMessagesThrough();
    throwIfCancelled(token);
    shouldPause = startSlice();
  }
  return results;
}

export const collectInSlices = <Item>(items: Iterable<Item>): Promise<Item[]> => mapInSlices(items, (item) => item);

/** Completes the reverse index without holding up other requests. */
export async function indexed(project: Project, token?: CancellationToken): Promise<void> {
  await loadParsers();
  await inSlices((shouldPause) => referenceIndexOf(project).update(shouldPause), token);
}
