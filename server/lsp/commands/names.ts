import { COMMAND_NAMES } from '../../engine/api/operations.ts';

export const WORKSPACE_COMMANDS = [...COMMAND_NAMES, 'status', 'reload'].map((name) => `trismind.${name}`);
