import { setImmediate } from 'node:timers/promises';
import type { CancellationToken } from 'vscode-languageserver';
import { type Project, referenceIndexOf } from '../engine/api/index.ts';
import { loadParsers } from './diagnostics/parsers.ts';
import { throwIfCancelled } from './errors.ts';

const SLICE_MS = 3;
/** A message takes several turns of the event loop to read, decode and dispatch. An idle turn costs microseconds. */
const TURNS_BETWEEN_SLICES = 5;

/** Lets a waiting message be handled whole, so that it waits for one slice and not for one at each step. */
export async function letMessagesThrough(): Promise<void> {
  for (let turn = 0; turn < TURNS_BETWEEN_SLICES; turn++) await setImmediate();
}

/** Starts a slice of background work. The function says when it is time to let messages through. */
export function startSlice(): () => boolean {
  const end = performance.now() + SLICE_MS;
  return () => performance.now() >= end;
}

/** Completes the reverse index without holding up other requests. */
export async function indexed(project: Project, token?: CancellationToken): Promise<void> {
  await loadParsers();
  for (throwIfCancelled(token); !referenceIndexOf(project).update(startSlice()); throwIfCancelled(token))
    await letMessagesThrough();
}
