import { jsonWithDigits } from '../../../server/engine/api/base.ts';

/** A value of the Policy or the Config, as `set` would take it. */
export function valueText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : jsonWithDigits(value);
}
