import type { FolderKind, PublicKind } from '../../base/kinds.ts';
import { ability } from './ability.ts';
import { keyedFile } from './keyed-file.ts';
import type { ListedKind, ManagedKind } from './kind.ts';
import { knowledge } from './knowledge.ts';
import { mcp } from './mcp.ts';
import { node } from './node.ts';
import { prompt } from './prompt.ts';
import { skill } from './skill.ts';
import { tool } from './tool.ts';

const FOLDERS = { ability, node, skill, tool, mcp, knowledge };

export const MANAGED_KINDS: Readonly<Record<FolderKind, ManagedKind<unknown>>> = FOLDERS;

export const LISTED_KINDS = {
  ...FOLDERS,
  prompt,
  policy: keyedFile('policy'),
  config: keyedFile('config'),
} satisfies Record<PublicKind, ListedKind<unknown>>;
