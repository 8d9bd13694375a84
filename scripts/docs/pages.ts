import { fieldReference } from './fields.ts';
import { neovimTables } from './neovim.ts';
import { ruleReference } from './rules.ts';

/** The pages that are made from the source. A test fails when one differs from its file. */
export const GENERATED_PAGES: Record<string, () => string> = {
  'client-neovim/lua/trismind/engine.lua': neovimTables,
  'docs/fields.md': fieldReference,
  'docs/rules.md': ruleReference,
};
