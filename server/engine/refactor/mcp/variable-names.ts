/** Hands out `SERVER_KEY` names, none of which is in use, and none of which ever stands for two values. */
export class VariableNames {
  readonly #taken: Set<string>;
  readonly #given = new Map<string, string>();
  readonly #lastNumber = new Map<string, number>();

  constructor(taken: Iterable<string>) {
    // Windows ignores the case of a variable's name.
    this.#taken = new Set(Array.from(taken, (name) => name.toUpperCase()));
  }

  nameFor(serverId: string, key: string, value: string): string {
    const server = serverId.toUpperCase();
    const words = key
      .replace(/([a-z\d])([A-Z])/g, '$1_$2')
      .toUpperCase()
      .split(/[^A-Z\d]+/)
      .filter(Boolean);
    const own = words.join('_') || 'SECRET';
    const base = own.startsWith(`${server}_`) ? own : `${server}_${own}`;
    const identity = `${base}=${value}`;
    const name = this.#given.get(identity) ?? this.#free(base);
    this.#given.set(identity, name);
    this.#taken.add(name);
    return name;
  }

  #free(base: string): string {
    let number = this.#lastNumber.get(base) ?? 1;
    let name = base;
    while (this.#taken.has(name)) name = `${base}_${++number}`;
    this.#lastNumber.set(base, number);
    return name;
  }
}
