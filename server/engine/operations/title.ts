import { listAt, stringAt } from '../base/data.ts';

const LONGEST = 200;

/** A write in a few words, such as `rename skill a → b`. It takes only names, as a value may be a secret. */
export function titleOf(name: string, input: unknown): string {
  const at = (key: string): string | undefined => stringAt(input, key);
  const target = at('newId') ?? at('to');
  const steps = listAt(input, 'steps').map((step) => titleOf(stringAt(step, 'op') ?? '', step));
  const words = [name, at('kind'), at('id'), ...listAt(input, 'ids'), at('key'), at('code'), target && `→ ${target}`];
  const title =
    words.filter((word) => typeof word === 'string').join(' ') + (steps.length > 0 ? `: ${steps.join('; ')}` : '');
  return title.length > LONGEST ? `${title.slice(0, LONGEST).replace(/[\uD800-\uDBFF]$/, '')}…` : title;
}
