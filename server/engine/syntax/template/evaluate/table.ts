import { type Call, type Value, withParameters } from './values.ts';

/** Filters or tests. A key is their names, joined by "/", and then the parameters that follow the value. */
export function tableOf(table: Record<string, (...values: Value[]) => Value>): [string, Call][] {
  return Object.entries(table).flatMap(([signature, body]) => {
    const [names = '', ...parameters] = signature.split(' ');
    const call = withParameters(['value', ...parameters].join(' '), body);
    return names.split('/').map((name): [string, Call] => [name, call]);
  });
}
