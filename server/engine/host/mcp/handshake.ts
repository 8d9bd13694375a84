import { SdkErrorCode, type VersionNegotiationOptions } from '@modelcontextprotocol/client';
import { listAt } from '../../base/data.ts';
import { HttpFailure } from './http/failures.ts';
import { isRevisionFailure, isSdkError, NEWEST_REVISION, type Talk } from './session.ts';
import type { TimeLimit } from './time-limit.ts';

const PROBE_MS = 5000;

/** Opens a connection of its own, greets the server in that way, talks, and closes it. */
export type Open<Result> = (greeting: VersionNegotiationOptions, talk: Talk<Result>) => Promise<Result>;

/**
 * Revision 2026-07-28 begins with `server/discover`, and the earlier ones with `initialize`. The first is tried first.
 * An earlier server may meet it with any error, with silence or by exiting, so no failure of it is final. Nor is
 * silence: a server that was only slow to start then refuses `initialize`, and is asked again.
 */
export async function inAnyRevision<Result>(limit: TimeLimit, open: Open<Result>, talk: Talk<Result>): Promise<Result> {
  let isGreeted = false;
  const talkOnceGreeted: Talk<Result> = (session) => {
    isGreeted = true;
    return talk(session);
  };
  const orElse = (greeting: VersionNegotiationOptions, next: (error: unknown) => Promise<Result>): Promise<Result> =>
    open(greeting, talkOnceGreeted).catch((error: unknown) => {
      if (isGreeted || limit.signal.aborted) throw error;
      return next(error);
    });
  const asNewest = (refused: unknown): Promise<Result> => {
    if (!isRevisionFailure(refused)) throw refused;
    return orElse({ mode: { pin: NEWEST_REVISION } }, (error) => {
      throw isSdkError(error, SdkErrorCode.EraNegotiationFailed) ? refused : error;
    });
  };
  const probe = { timeoutMs: Math.min(PROBE_MS, (limit.seconds * 1000) / 3) };
  return orElse({ mode: 'auto', probe }, (probed) => {
    if (offersNewest(probed)) return asNewest(probed);
    return orElse({ mode: 'legacy' }, (refused) => {
      // A server of the newest revision may find `initialize` malformed before it asks who is calling.
      if (hasStatus(probed, 401, 403) && hasStatus(refused, 400)) throw probed;
      return asNewest(refused);
    });
  });
}

function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof HttpFailure && statuses.includes(error.status);
}

function offersNewest(error: unknown): boolean {
  return error instanceof HttpFailure && listAt(error.json, 'error', 'data', 'supported').includes(NEWEST_REVISION);
}
