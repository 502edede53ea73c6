// Lets the conformance suite load before Node 22. It imports fs.globSync, which its server tests never call.
import { register } from 'node:module';

const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const fs = asModule('export * from "node:fs"; export const globSync = null');
register(asModule(`export const resolve = (name, context, next) =>
  next(name === 'fs' && context.parentURL.includes('/conformance/dist/') ? '${fs}' : name, context)`));
