import { commandFor } from '../../../base/advice.ts';
import {
  computeScopeUnion,
  extractWWWAuthenticateParams,
  IssuerMismatchError,
  OAuthError,
} from '@modelcontextprotocol/client';
import { t } from '../../../base/language.ts';
import { errorMessage, Refusal } from '../../../base/refusal.ts';
import type { OAuthSettings } from '../connection.ts';
import type { HttpFailure } from '../http/failures.ts';
import type { Network } from '../http/network.ts';
import type { Conversation } from '../session.ts';
import { assertStateWritable } from '../state-file.ts';
import { findEndpoints } from './endpoints.ts';
import { logIn } from './log-in.ts';
import { withLoginLock } from './login-lock.ts';
import { hasExpired, type Login, loginPath, readLogin, writeLogin } from './login-store.ts';
import { refreshLogin } from './refresh.ts';

/** More than one, because a token that we have just been given may be replaced by another process at once. */
const MAX_REFRESHES = 3;
/** The first login, and one more for wider scopes. */
const MAX_LOGINS = 2;

/** Holds the login for one conversation, and answers the server's challenges a bounded number of times. */
export class Authorizer {
  readonly #url: URL;
  readonly #settings: OAuthSettings;
  readonly #conversation: Conversation;
  readonly #network: Network;
  readonly #path: string;
  #login: Login | undefined;
  #refreshes = 0;
  #logins = 0;

  constructor(url: URL, settings: OAuthSettings, conversation: Conversation, network: Network) {
    this.#url = url;
    this.#settings = settings;
    this.#conversation = conversation;
    this.#network = network;
    this.#path = loginPath(url, settings, conversation.env);
  }

  get accessToken(): string | undefined {
    return this.#login?.access_token;
  }

  /** Takes up the stored login, if there is one. */
  async resume(): Promise<void> {
    this.#use(readLogin(this.#path));
    if (this.#login && hasExpired(this.#login)) await this.#explained(this.#refresh(this.#login));
  }

  /** True if the request is worth making again. */
  answer(failure: HttpFailure): Promise<boolean> {
    return this.#explained(this.#answer(failure));
  }

  async #answer(failure: HttpFailure): Promise<boolean> {
    const challenge = extractWWWAuthenticateParams(failure.response);
    const wantsMoreScope = failure.status === 403 && challenge.error === 'insufficient_scope';
    if (!wantsMoreScope && failure.status !== 401) return false;
    if (this.#logins >= MAX_LOGINS) return false;
    const mayRefresh = !wantsMoreScope && this.#logins === 0 && this.#refreshes < MAX_REFRESHES;
    if (mayRefresh && this.#login && (await this.#refresh(this.#login))) return true;

    const { id, limit, loginSeconds: seconds } = this.#conversation;
    const fetchFn = this.#network.fetch;
    const endpoints = await limit.race(findEndpoints(this.#url, challenge.resourceMetadataUrl, fetchFn));
    // A token that was refused as soon as it was issued is only worth replacing with another issuer's.
    if (!wantsMoreScope && this.#logins > 0 && endpoints.metadata.issuer === this.#login?.issuer) return false;
    const status = failure.message;
    const { declared, clientId, scopes } = this.#settings;
    // A server that wants a key answers 401 too, and only a registration tells the two apart.
    if (endpoints.areDefaults && !declared && seconds === undefined) return false;
    if (seconds === undefined) {
      throw new Refusal(
        'mcp-login-required',
        t(
          `It asks for a login (${status}). Run ${commandFor('connect', id)} first.`,
          `它要求登录（${status}）。请先运行 ${commandFor('connect', id)}。`,
        ),
      );
    }

    assertStateWritable(this.#path);
    const held = wantsMoreScope ? this.#login?.scope : undefined;
    const scope = computeScopeUnion(...scopes, held, challenge.scope) ?? computeScopeUnion(...endpoints.scopes);
    this.#logins++;
    const login = await logIn({ ...endpoints, clientId, scope, seconds, fetchFn }, this.#conversation);
    if (!login) {
      if (!declared) return false;
      throw new Refusal(
        'mcp-oauth',
        t(
          `It answered ${status}, but publishes no OAuth metadata, and registers no client at /register. If it takes a token, set "auth.type" to "bearer".`,
          `它返回了 ${status}，但没有公开 OAuth 元数据，也不能在 /register 注册客户端。如果它使用固定令牌，请把 "auth.type" 设为 "bearer"。`,
        ),
      );
    }
    this.#use(login);
    await withLoginLock(this.#path, limit.signal, () => writeLogin(this.#path, login));
    return true;
  }

  async #refresh(stale: Login): Promise<boolean> {
    this.#refreshes++;
    this.#use(await refreshLogin(this.#path, stale, this.#network, this.#conversation.limit.signal));
    return this.#login !== undefined;
  }

  #use(login: Login | undefined): void {
    this.#login = login;
    for (const secret of [login?.access_token, login?.refresh_token, login?.client.client_secret]) {
      this.#conversation.mask.hide(secret);
    }
  }

  async #explained<Result>(step: Promise<Result>): Promise<Result> {
    try {
      return await step;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const cause = this.#conversation.mask.excerpt(oauthCause(error));
      throw new Refusal('mcp-oauth', t(`Its authorization server failed: ${cause}`, `它的授权服务器出错：${cause}`));
    }
  }
}

/** Never the body of an answer that did not parse, which may hold tokens that we have not seen. */
function oauthCause(error: unknown): string {
  const message = errorMessage(error);
  const invalid = t('its answer is not valid OAuth', '它的应答不符合 OAuth');
  const unparsed = message.indexOf('Invalid OAuth error response');
  if (unparsed >= 0) return message.slice(0, unparsed) + invalid;
  if (error instanceof OAuthError) return [...new Set([error.code, message])].join(': ');
  if (error instanceof IssuerMismatchError) {
    const { expected, received } = error;
    return t(
      `the metadata of ${expected} names another issuer, ${received}, so it cannot be trusted (RFC 8414 §3.3)`,
      `${expected} 的元数据声明的签发者是 ${received}，因此不可信（RFC 8414 §3.3）`,
    );
  }
  return error instanceof SyntaxError || (error instanceof Error && 'issues' in error) ? invalid : message;
}
