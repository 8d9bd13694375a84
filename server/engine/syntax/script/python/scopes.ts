import { groupBy } from '../../../base/data.ts';
import type { Span } from '../../../base/text.ts';
import type { NameUse, PythonVariable } from '../outline.ts';
import { fieldOf, findAll, type TreeNode } from './tree.ts';

/** What one scope does with the one name that is being followed. */
interface Scope {
  readonly kind: 'module' | 'function' | 'class' | 'comprehension';
  readonly parent?: Scope;
  bound?: boolean;
  declared?: 'global' | 'nonlocal';
}

interface Occurrence {
  readonly node: TreeNode;
  readonly scope: Scope;
  readonly role: NameUse['role'];
  /** A class body reads the module's name until it has bound its own. */
  readonly beforeBinding: boolean;
}

/** The scope whose variable an occurrence means. Undefined for the module. */
function ownerOf({ scope, beforeBinding }: Occurrence): Scope | undefined {
  for (let current = scope; current.parent; current = current.parent) {
    // What is nested in a class does not see the class's names.
    if (current.kind === 'class' && current !== scope) continue;
    if (current.declared === 'global') return undefined;
    if (current.bound && !current.declared) return current.kind === 'class' && beforeBinding ? undefined : current;
  }
  return undefined;
}

const isInFunction = (scope: Scope | undefined): boolean =>
  scope !== undefined && (scope.kind === 'function' || isInFunction(scope.parent));

function rangeOf(node: TreeNode): Span {
  const [start = 0, end = 0] = (fieldOf(node, 'range')?.label ?? '').split('..').map(Number);
  return { start, end };
}

const hasId = (node: TreeNode, name: string): boolean => fieldOf(node, 'id')?.label === `Name("${name}")`;

/** Follows one name through a tree, by Python's scoping rules. */
class NameWalk {
  readonly occurrences: Occurrence[] = [];
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
  }

  visit(node: TreeNode | undefined, scope: Scope): void {
    if (!node) return;
    switch (node.label) {
      case 'ExprName':
        return this.#note(node, scope, fieldOf(node, 'ctx')?.label !== 'Load');
      case 'StmtFunctionDef':
      case 'ExprLambda':
        return this.#definition(node, scope, 'function');
      case 'StmtClassDef':
        return this.#definition(node, scope, 'class');
      case 'ExprListComp':
      case 'ExprSetComp':
      case 'ExprDictComp':
      case 'ExprGenerator':
        return this.#comprehension(node, scope);
      case 'ExprNamed':
        return this.#walrus(node, scope);
      case 'StmtGlobal':
      case 'StmtNonlocal':
        return this.#declaration(node, scope);
      case 'Alias':
        return this.#alias(node, scope);
      case 'StmtAssign':
      case 'StmtAnnAssign':
      case 'StmtAugAssign':
        this.#exports(node, fieldOf(node, 'targets') ?? fieldOf(node, 'target'), scope);
        this.visit(fieldOf(node, 'value'), scope);
        return this.#children(node, scope, 'value');
      case 'ExprCall':
        this.#exports(node, fieldOf(node, 'func'), scope);
        return this.#children(node, scope);
      case 'ExceptHandlerExceptHandler':
      case 'PatternMatchAs':
      case 'PatternMatchStar':
      case 'PatternMatchMapping':
        this.#bind(fieldOf(node, 'name') ?? fieldOf(node, 'rest'), scope);
        return this.#children(node, scope);
      default:
        return this.#children(node, scope);
    }
  }

  #children(node: TreeNode, scope: Scope, ...except: string[]): void {
    for (const child of node.children) if (!except.includes(child.field ?? '')) this.visit(child, scope);
  }

  #note(node: TreeNode, scope: Scope, binds: boolean): void {
    if (!hasId(node, this.#name)) return;
    if (binds) scope.bound = true;
    const role = binds ? 'binding' : isInFunction(scope) ? 'later' : 'read';
    this.occurrences.push({ node, scope, role, beforeBinding: !scope.bound });
  }

  #bind(holder: TreeNode | undefined, scope: Scope): void {
    for (const identifier of findAll(holder, 'Identifier')) this.#note(identifier, scope, true);
  }

  #parameters(list: TreeNode | undefined, scope: Scope): void {
    for (const child of list?.children ?? []) {
      if (child.field === 'name') this.#bind(child, scope);
      else if (!['annotation', 'default', 'bound'].includes(child.field ?? '')) this.#parameters(child, scope);
    }
  }

  #definition(node: TreeNode, outer: Scope, kind: 'function' | 'class'): void {
    this.visit(fieldOf(node, 'decorator_list'), outer);
    // Defaults, annotations and base classes are evaluated outside, where only type parameters may shadow.
    const generic: Scope = { kind: 'function', parent: outer };
    this.#parameters(fieldOf(node, 'type_params'), generic);
    const header = generic.bound ? generic : outer;
    this.#children(node, header, 'body', 'decorator_list');
    const inner: Scope = { kind, parent: header };
    this.#parameters(fieldOf(node, 'parameters'), inner);
    this.visit(fieldOf(node, 'body'), inner);
    this.#bind(fieldOf(node, 'name'), outer);
  }

  #comprehension(node: TreeNode, outer: Scope): void {
    const inner: Scope = { kind: 'comprehension', parent: outer };
    for (const [index, clause] of (fieldOf(node, 'generators')?.children ?? []).entries()) {
      this.visit(fieldOf(clause, 'iter'), index === 0 ? outer : inner);
      this.#children(clause, inner, 'iter');
    }
    this.#children(node, inner, 'generators');
  }

  #walrus(node: TreeNode, scope: Scope): void {
    let owner = scope;
    while (owner.kind === 'comprehension' && owner.parent) owner = owner.parent;
    this.visit(fieldOf(node, 'value'), scope);
    this.visit(fieldOf(node, 'target'), owner);
  }

  #declaration(node: TreeNode, scope: Scope): void {
    for (const identifier of findAll(node, 'Identifier')) {
      if (hasId(identifier, this.#name)) scope.declared = node.label === 'StmtGlobal' ? 'global' : 'nonlocal';
      this.#note(identifier, scope, false);
    }
  }

  #alias(node: TreeNode, scope: Scope): void {
    const alias = fieldOf(node, 'asname');
    if (alias?.label !== 'None') return this.#bind(alias, scope);
    const imported = /"([^".]*)/.exec(fieldOf(fieldOf(node, 'name'), 'id')?.label ?? '')?.[1];
    if (imported !== this.#name) return;
    scope.bound = true;
    this.occurrences.push({ node, scope, role: 'import', beforeBinding: false });
  }

  /** `__all__ = [...]`, `__all__ += [...]` and `__all__.append(...)`. */
  #exports(node: TreeNode, subject: TreeNode | undefined, scope: Scope): void {
    if (scope.kind !== 'module' || !findAll(subject, 'ExprName').some((name) => hasId(name, '__all__'))) return;
    for (const literal of findAll(node, 'StringLiteral')) {
      if (fieldOf(literal, 'value')?.label !== `"${this.#name}"`) continue;
      this.occurrences.push({ node: literal, scope, role: 'export', beforeBinding: false });
    }
  }
}

/** The variables of this name. Their spans are in bytes. */
export function findVariables(tree: TreeNode, name: string): PythonVariable[] {
  const walk = new NameWalk(name);
  walk.visit(tree, { kind: 'module' });
  return [...groupBy(walk.occurrences, ownerOf)].map(([owner, found]) => ({
    isGlobal: owner === undefined,
    uses: found.map(({ node, role }) => ({ ...rangeOf(node), role })),
  }));
}
