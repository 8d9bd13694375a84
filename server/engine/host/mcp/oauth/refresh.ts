import { type FetchLike, OAuthError, refreshAuthorization } from '@modelcontextprotocol/client';
import { Refusal } from '../../../base/refusal.ts';
import type { Network } from '../http/network.ts';
import { removeState } from '../state-file.ts';
import { withLoginLock } from './login-lock.ts';
import { hasExpired, type Login, readLogin, withTokens, writeLogin } from './login-store.ts';

/** The server may have spent the old refresh token already, so even after Ctrl-C its answer is worth a short wait. */
const GRACE_MS = 2000;

const ENDS_THE_LOGIN = ['invalid_grant', 'invalid_client'];

/** A login to use in place of `stale`, or nothing if the person must log in again. */
export function refreshLogin(
  path: string,
  stale: Login,
  network: Network,
  signal: AbortSignal,
): Promise<Login | undefined> {
  return withLoginLock(path, signal, async () => {
    // Another process may have renewed it meanwhile, and a rotating refresh token works only once.
    const login = readLogin(path);
    if (login && login.access_token !== stale.access_token && !hasExpired(login)) return login;
    if (login?.refresh_token === undefined) return undefined;
    signal.throwIfAborted();

    const request = new AbortController();
    const stopSoon = (): void => void setTimeout(() => request.abort(), GRACE_MS).unref();
    signal.addEventListener('abort', stopSoon);
    let status: number | undefined;
    const fetchFn: FetchLike = async (url, init) => {
      const response = await network.fetch(url, { ...init, signal: request.signal });
      status = response.status;
      return response;
    };
    try {
      const { issuer, token_endpoint, client, resource, refresh_token } = login;
      const tokens = await refreshAuthorization(issuer, {
        metadata: { issuer, token_endpoint, authorization_endpoint: issuer, response_types_supported: [] },
        clientInformation: client,
        refreshToken: refresh_token,
        resource,
        fetchFn,
      });
      const renewed = withTokens(login, tokens);
      writeLogin(path, renewed);
      return renewed;
    } catch (error) {
      signal.throwIfAborted();
      // After an outage the same login will do. Any other answer means that a new one is needed.
      if (error instanceof Refusal || status === undefined || status === 429 || status >= 500) throw error;
      if (error instanceof OAuthError && ENDS_THE_LOGIN.includes(error.code)) removeState(path);
      return undefined;
    } finally {
      signal.removeEventListener('abort', stopSoon);
    }
  });
}
