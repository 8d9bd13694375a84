import type { ResourceTypes } from '../../model/resource-type.ts';
import { ability } from './ability.ts';
import { config } from './config.ts';
import { knowledge, retrieval } from './knowledge.ts';
import { mcp } from './mcp.ts';
import { node } from './node.ts';
import { policy } from './policy.ts';
import { prompt } from './prompt.ts';
import { settings } from './settings.ts';
import { skill } from './skill.ts';
import { tool } from './tool.ts';

/** In the order of checking and reporting. Scripts come late, so that their parsers have had time to load. */
export const RESOURCE_TYPES: ResourceTypes = {
  settings,
  config,
  policy,
  prompt,
  ability,
  node,
  skill,
  tool,
  mcp,
  retrieval,
  knowledge,
};
