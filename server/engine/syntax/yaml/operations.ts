import type { TextEdit } from '../../base/text.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';

/** Paths are those of the document before any operation, and go through aliases and merge keys. */
export type YamlOperation =
  /** Replaces a value, or creates its key and any missing maps above it. */
  | { readonly op: 'set'; readonly path: YamlPath; readonly value: unknown }
  /** Removes a key or a list item, if it is there. */
  | { readonly op: 'remove'; readonly path: YamlPath }
  /** Adds an item to the end of the list at `path`, creating the list if need be. */
  | { readonly op: 'append'; readonly path: YamlPath; readonly value: unknown }
  | { readonly op: 'renameKey'; readonly path: YamlPath; readonly name: string }
  /** `start` and `end` are offsets in the scalar's value. The result is always a string. */
  | ({ readonly op: 'replaceInScalar'; readonly path: YamlPath } & TextEdit);
