import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ParameterDeclaration } from 'typescript/ast';
import { API, type Checker, type Signature, type Symbol as Named, SymbolFlags, type Type } from 'typescript/sync';

/**
 * Writes a module's types as one file that imports nothing. `tsc --declaration` would publish the whole engine, and
 * need zod's types beside it, as the operations' inputs are inferred from their schemas.
 */
export function writeDeclarations(source: string, target: string): void {
  const api = new API();
  try {
    const checker = api.createSnapshot({ openProjects: [resolve('tsconfig.json')] }).getProjects()[0]?.checker;
    const module = checker?.getSymbolOfSourceFile(resolve(source));
    if (!checker || !module) throw new Error(`${source} is not part of tsconfig.json.`);
    writeFileSync(target, new Declarations(checker).of(module));
  } finally {
    api.close();
  }
}

class Declarations {
  readonly #checker: Checker;
  readonly #names = new Map<number, string>();
  readonly #statements: string[] = [];

  constructor(checker: Checker) {
    this.#checker = checker;
  }

  of(module: Named): string {
    const exported = this.#checker.getExportsOfModule(module).map((symbol) => {
      const doc = this.#doc(symbol);
      if (symbol.flags & SymbolFlags.Value)
        return `${doc}export declare const ${symbol.name}: ${this.#print(this.#checker.getTypeOfSymbol(symbol))};`;
      return `export type { ${this.#print(this.#checker.getDeclaredTypeOfSymbol(symbol))} };`;
    });
    return `${[...exported, ...this.#statements].join('\n\n')}\n`;
  }

  /** A type with a name of its own is declared once, which also ends a recursion. */
  #print(type: Type): string {
    const known = this.#names.get(type.id);
    if (known) return known;
    if (type.isErrorType()) throw new Error('A public type does not compile. Run `npm run typecheck`.');
    const symbol = type.getAliasSymbol() ?? (type.isClassOrInterface() ? type.getSymbol() : undefined);
    if (!symbol || type.getAliasTypeArguments().length > 0) return this.#structure(type);
    const name = [...this.#names.values()].includes(symbol.name) ? `${symbol.name}${this.#names.size}` : symbol.name;
    this.#names.set(type.id, name);
    this.#statements.push(`${this.#doc(symbol)}type ${name} = ${this.#structure(type)};`);
    return name;
  }

  #structure(type: Type): string {
    const checker = this.#checker;
    if (type.isUnionType()) {
      const members = new Set(type.getTypes().map((member) => this.#print(member)));
      if (members.has('true') && members.delete('false') && members.delete('true')) members.add('boolean');
      return [...members].join(' | ');
    }
    if (!type.isObjectType() && !type.isIntersectionType()) return checker.typeToString(type);
    if (type.isTypeReference()) {
      const items = (): string[] => checker.getTypeArguments(type).map((item) => this.#print(item));
      const generic = type.getSymbol()?.name ?? '';
      if (checker.isTupleType(type)) return `ReadonlyArray<${[...new Set(items())].join(' | ') || 'never'}>`;
      if (['Array', 'ReadonlyArray', 'Promise'].includes(generic)) return `${generic}<${items()[0]}>`;
    }
    // A result is JSON.
    const [toJson] = type.getProperty('toJSON')
      ? checker.getTypeOfSymbol(type.getProperty('toJSON') as Named).getCallSignatures()
      : [];
    if (toJson) return this.#print(toJson.getReturnType());
    const members = [
      ...type.getCallSignatures().map((signature) => this.#signature(signature)),
      ...type
        .getIndexInfos()
        .map(({ keyType, valueType }) => `[key: ${this.#print(keyType)}]: ${this.#print(valueType)}`),
      ...type.getProperties().map((property) => this.#property(property)),
    ];
    return `{\n${members.map((member) => `${member.replace(/^/gm, '  ')};\n`).join('')}}`;
  }

  #property(property: Named): string {
    const name = /^[a-z]\w*$/i.test(property.name) ? property.name : JSON.stringify(property.name);
    const mark = property.flags & SymbolFlags.Optional ? '?' : '';
    return `${this.#doc(property)}${name}${mark}: ${this.#print(this.#checker.getTypeOfSymbol(property))}`;
  }

  #signature(signature: Signature): string {
    const parameters = signature.getParameters().map((parameter) => {
      const declaration = parameter.valueDeclaration?.resolve();
      const mark = declaration && this.#checker.isOptionalParameter(declaration as ParameterDeclaration) ? '?' : '';
      return `${parameter.name}${mark}: ${this.#print(this.#checker.getTypeOfSymbol(parameter))}`;
    });
    return `(${parameters.join(', ')}): ${this.#print(signature.getReturnType())}`;
  }

  #doc(symbol: Named): string {
    const text = this.#checker.getDocumentationCommentOfSymbol(symbol).replace(/\s+/g, ' ');
    return text === '' ? '' : `/** ${text} */\n`;
  }
}
