import { COMMAND_NAMES } from '../../engine/api/operations.ts';

export const WORKSPACE_COMMANDS = [...COMMAND_NAMES, 'init', 'status', 'reload'].map((name) => `trismind.${name}`);
