import {
  type AuthorizationServerMetadata,
  exchangeAuthorization,
  type FetchLike,
  parseErrorResponse,
  RegistrationRejectedError,
  registerClient,
  selectClientAuthMethod,
  startAuthorization,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import { t } from '../../../base/language.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Conversation } from '../session.ts';
import { TimeLimit } from '../time-limit.ts';
import { guideToLogin } from './browser.ts';
import { type Callback, listenForCallback } from './callback.ts';
import type { Endpoints } from './endpoints.ts';
import { type Login, withTokens } from './login-store.ts';

export interface LoginRequest extends Omit<Endpoints, 'scopes'> {
  readonly clientId: string | undefined;
  readonly scope: string | undefined;
  readonly seconds: number;
  readonly fetchFn: FetchLike;
}

/**
 * The authorization code flow with PKCE. It stores nothing, so giving up halfway leaves an earlier login whole.
 * There is no login when the default endpoints turn out not to exist.
 */
export async function logIn(request: LoginRequest, conversation: Conversation): Promise<Login | undefined> {
  const { metadata, resource, scope, fetchFn } = request;
  const { issuer } = metadata;
  const { limit, mask } = conversation;
  const callback = await listenForCallback();
  try {
    const client = await limit.race(clientFor(request, callback.url));
    if (!client) return undefined;
    mask.hide(client.client_secret);
    const shared = { metadata, resource, clientInformation: client };
    const { authorizationUrl, codeVerifier } = await startAuthorization(issuer, {
      ...shared,
      redirectUrl: callback.url,
      state: callback.state,
      scope,
    });
    const answer = await limit.paused(() => waitForPerson(authorizationUrl, callback, request.seconds, conversation));
    const authorizationCode = codeIn(answer, metadata, conversation);
    mask.hide(authorizationCode);
    const redeemed = { authorizationCode, codeVerifier, iss: answer.get('iss') ?? undefined };
    const tokens = await limit.race(
      exchangeAuthorization(issuer, { ...shared, ...redeemed, redirectUri: callback.url, fetchFn }),
    );
    return withTokens({ issuer, resource, token_endpoint: metadata.token_endpoint, client, scope }, tokens);
  } finally {
    callback.close();
  }
}

/** A registration names its port and may have lapsed, which only the browser would see: so each login makes its own. */
async function clientFor(
  { metadata, areDefaults, clientId, scope, fetchFn }: LoginRequest,
  redirect: string,
): Promise<Login['client'] | undefined> {
  if (clientId !== undefined) return { client_id: clientId };
  const { issuer, token_endpoint_auth_methods_supported: methods = [] } = metadata;
  if (!metadata.registration_endpoint) {
    throw new Refusal(
      'mcp-oauth',
      t(
        `${issuer} does not register clients by itself. Register one there with the redirect URL ${redirect}, and put its id in "auth.client_id".`,
        `${issuer} 不支持自动注册客户端。请在那里注册一个客户端，重定向 URL 为 ${redirect}，并把它的 id 写入 "auth.client_id"。`,
      ),
    );
  }
  const needsSecret =
    !methods.includes('none') && methods.find((method) => /^client_secret_(basic|post)$/.test(method));
  const clientMetadata = {
    client_name: 'trismind-lsp',
    application_type: 'native',
    redirect_uris: [redirect],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: needsSecret || 'none',
  };
  const client = await registerClient(issuer, { metadata, clientMetadata, scope, fetchFn }).catch(
    async (error: unknown) => {
      if (areDefaults && !(error instanceof Refusal)) return undefined;
      throw error instanceof RegistrationRejectedError
        ? await parseErrorResponse(new Response(error.body, error))
        : error;
    },
  );
  if (!client) return undefined;
  return {
    client_id: client.client_id,
    client_secret: client.client_secret,
    token_endpoint_auth_method: selectClientAuthMethod(client, methods),
  };
}

async function waitForPerson(
  page: URL,
  callback: Callback,
  seconds: number,
  conversation: Conversation,
): Promise<URLSearchParams> {
  const expired = (): Refusal =>
    new Refusal(
      'mcp-login-timeout',
      t(
        `It asks for a login (HTTP 401), and none was completed within ${seconds} s.`,
        `它要求登录（HTTP 401），但 ${seconds} 秒内没有完成登录。`,
      ),
    );
  const wait = new TimeLimit(seconds, expired, conversation.limit.signal);
  const over = new AbortController();
  conversation.host.onProgress?.(t('Waiting for the login in the browser', '正在等待浏览器中的登录'), 0, 0);
  // The guide may end or fail without an answer, and the browser can still bring one.
  guideToLogin(page.href, callback, conversation, over.signal).catch(() => undefined);
  try {
    return await wait.race(callback.answer);
  } finally {
    over.abort();
    wait.dispose();
  }
}

function codeIn(answer: URLSearchParams, metadata: AuthorizationServerMetadata, { mask }: Conversation): string {
  const { issuer } = metadata;
  try {
    // RFC 9207: nothing in an answer from another authorization server is used, not even its error.
    validateAuthorizationResponseIssuer({
      iss: answer.get('iss') ?? undefined,
      expectedIssuer: issuer,
      issParameterSupported: metadata.authorization_response_iss_parameter_supported === true,
    });
  } catch {
    throw new Refusal(
      'mcp-oauth',
      t(`The answer to the login did not come from ${issuer}.`, `登录的应答不是来自 ${issuer}。`),
    );
  }
  const code = answer.get('code');
  if (code && !answer.has('error')) return code;
  const reason = mask.excerpt([answer.get('error'), answer.get('error_description')].filter(Boolean).join(': '));
  throw new Refusal('mcp-login-denied', t(`The login was refused (${reason}).`, `登录被拒绝（${reason}）。`));
}
