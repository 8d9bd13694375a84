import type { Environment } from '../../user-folders.ts';

// What a program needs to run, reach the network and fetch its packages. Any other variable may be a secret that
// belongs to somebody else, so a server gets it only through `env`.
const INHERITED = new Set(
  [
    'HOME LOGNAME PATH SHELL TERM USER TMPDIR TZ LANG LANGUAGE LC_ALL LC_CTYPE LC_MESSAGES DISPLAY WAYLAND_DISPLAY',
    'XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_RUNTIME_DIR XDG_STATE_HOME',
    'APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT PROCESSOR_ARCHITECTURE PROGRAMDATA PROGRAMFILES',
    'SYSTEMDRIVE SYSTEMROOT TEMP TMP USERNAME USERPROFILE WINDIR',
    'ALL_PROXY HTTP_PROXY HTTPS_PROXY NO_PROXY NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE SSL_CERT_DIR SSL_CERT_FILE',
    'DOCKER_CONTEXT DOCKER_HOST NPM_CONFIG_REGISTRY PIP_INDEX_URL UV_DEFAULT_INDEX UV_INDEX_URL',
  ].flatMap((line) => line.split(' ')),
);

export function serverEnvironment(
  ours: Environment,
  declared: Readonly<Record<string, string>>,
  platform: NodeJS.Platform = process.platform,
): Record<string, string> {
  // On Windows `Path` and `PATH` are one variable, and which of the two a child sees is a matter of luck.
  const identity = (name: string): string => (platform === 'win32' ? name.toUpperCase() : name);
  const overridden = new Set(Object.keys(declared).map(identity));
  const inherited = Object.entries(ours).flatMap(([name, value]) =>
    value !== undefined && INHERITED.has(name.toUpperCase()) && !overridden.has(identity(name)) ? [[name, value]] : [],
  );
  return { ...Object.fromEntries(inherited), ...declared };
}
