import type { YamlNode, YamlPath } from './tree.ts';

export interface NodePlace {
  /** Of a key, that of its value. It changes as the walk goes on, so copy it to keep it. */
  readonly path: YamlPath;
  readonly isKey: boolean;
  /** Inside `[]` or `{}`. */
  readonly inFlow: boolean;
}

/** Every node as it is written, keys too, in the order of the text. Aliases are not followed. */
export function eachNode(root: YamlNode | undefined, visit: (node: YamlNode, place: NodePlace) => void): void {
  const path: (string | number)[] = [];
  const place = { path, isKey: false, inFlow: false };
  const enter = (node: YamlNode, isKey: boolean, inFlow: boolean): void => {
    place.isKey = isKey;
    place.inFlow = inFlow;
    visit(node, place);
    if (node.kind === 'seq') {
      let index = 0;
      for (const item of node.items) {
        path.push(index++);
        enter(item, false, node.flow);
        path.pop();
      }
    } else if (node.kind === 'map') {
      for (const { name, key, value } of node.pairs) {
        path.push(name);
        enter(key, true, node.flow);
        enter(value, false, node.flow);
        path.pop();
      }
    }
  };
  if (root) enter(root, false, false);
}
