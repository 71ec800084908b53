// Checks that the docs agree with the code: generated pages, TypeScript fences and links. It writes nothing.
import { docLinks } from './doc-links.ts'
import { docTypecheck } from './doc-typecheck.ts'
import { main } from './gates/gate.ts'
import { PAGES } from './gen-docs.ts'

await main(import.meta, [...PAGES, docTypecheck, docLinks], ['check'])
