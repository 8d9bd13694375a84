/** Long enough for `npx -y` to download a server on its first run. */
export const DEFAULT_TIMEOUT_SECONDS = 60;
export const DEFAULT_LOGIN_SECONDS = 300;
export const MAX_TIMEOUT_SECONDS = 86_400;
export const MAX_MESSAGE_MIB = 32;
export const MAX_PAGES = 10_000;
export const MAX_TOOLS = 10_000;
