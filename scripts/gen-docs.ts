// Writes every generated page.
import { main } from './gates/gate.ts'
import { apiReport } from './gen-api-report.ts'
import { commandCatalog } from './gen-command-catalog.ts'
import { configReference } from './gen-config-reference.ts'
import { cordisCatalog } from './gen-cordis-catalog.ts'
import { moduleGraph } from './gen-module-graph.ts'
import { toolCatalog } from './gen-tool-catalog.ts'

export const PAGES = [toolCatalog, cordisCatalog, moduleGraph, configReference, commandCatalog, apiReport]

await main(import.meta, PAGES)
