import type { OAuthTokens } from '@modelcontextprotocol/client';
import * as z from 'zod/mini';
import type { OAuthSettings } from '../connection.ts';
import { readState, statePath, writeState } from '../state-file.ts';
import type { Environment } from '../../user-folders.ts';

const loginShape = z.object({
  issuer: z.string(),
  resource: z.string(),
  token_endpoint: z.string(),
  client: z.object({
    client_id: z.string(),
    client_secret: z.optional(z.string()),
    token_endpoint_auth_method: z.optional(z.string()),
  }),
  access_token: z.string(),
  refresh_token: z.optional(z.string()),
  scope: z.optional(z.string()),
  expires_at: z.optional(z.string()),
});

/** The tokens, with the client and the endpoint that they belong to: they are only ever replaced together. */
export type Login = z.infer<typeof loginShape>;

/** Named after the whole URL, with its variables filled in, so that another URL can never find these tokens. */
export function loginPath(url: URL, { clientId, scopes }: OAuthSettings, env: Environment): string {
  return statePath('login', [url.href, clientId ?? null, scopes.toSorted()], env);
}

export function readLogin(path: string): Login | undefined {
  return loginShape.safeParse(readState(path)).data;
}

export function writeLogin(path: string, login: Login): void {
  writeState(path, loginShape.parse(login));
}

export function withTokens(login: Omit<Login, 'access_token'>, tokens: OAuthTokens): Login {
  const expiry = new Date(Date.now() + (tokens.expires_in || Number.NaN) * 1000);
  return {
    ...login,
    access_token: tokens.access_token,
    refresh_token: tokens.refresh_token || login.refresh_token,
    scope: tokens.scope ?? login.scope,
    expires_at: Number.isNaN(expiry.getTime()) ? undefined : expiry.toISOString(),
  };
}

export function hasExpired(login: Login): boolean {
  return login.expires_at !== undefined && Date.parse(login.expires_at) <= Date.now();
}
