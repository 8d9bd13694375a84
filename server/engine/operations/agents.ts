import { contextQuery } from '../ide/context/context.ts';
import { graphQuery } from './graph.ts';
import { searchQuery } from '../ide/search/search.ts';

export const agentsOperations = [searchQuery, contextQuery, graphQuery];
