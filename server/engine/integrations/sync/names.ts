/** Apart from the table, so that the command line can name them without loading it. */
export const PLATFORM_NAMES = ['claude', 'cursor', 'codex', 'gemini', 'copilot', 'opencode', 'pi'] as const;
export type PlatformName = (typeof PLATFORM_NAMES)[number];

export function isPlatformName(name: string): name is PlatformName {
  return PLATFORM_NAMES.some((known) => known === name);
}
