// The layer rules: imports point one way. docs/architecture.md draws them.

const TESTS = '\\.test\\.tsx?$|^test/'
const ELECTRON = 'node_modules/electron/'
const CORE_ENTRY = '^electron/core/index\\.ts$'
const SYSTEM = '^electron/core/system/'
const FRONT_ENDS = '^electron/(main|preload|service|host|indexer|cli|mcp)/'

/** The core's folders, from the top down. Each may import only those after it. */
const CORE_FOLDERS =
  `gate handlers demo backup doctor preferences overview hooks setup write resume prompt
  history recover sessions handoffs sync team ingest search validate watch sources projects db archive
  transcripts dialects git system secrets`.split(/\s+/)

const coreFolders = (names) => `^electron/core/(${names.join('|')})/`

/** Tests are free of the layers: they take whatever real parts they need. */
function forbid(name, from, to) {
  const pathNot = [TESTS, from.pathNot ?? []].flat()
  return { name, severity: 'error', from: { ...from, pathNot }, to }
}

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('no-unresolved-imports', {}, { couldNotResolve: true }),
    forbid('no-unlisted-packages', {}, { dependencyTypes: ['npm-no-pkg', 'npm-unknown'] }),
    // It hooks the process's signals as it loads.
    forbid('atomically-loads-on-use', {}, { path: 'node_modules/atomically/', dynamic: false }),
    forbid('no-utils-folder', {}, { path: '/utils?/', pathNot: 'node_modules' }),
    forbid('source-takes-no-tests', {}, { path: TESTS, pathNot: 'node_modules' }),

    forbid('shared-stands-alone', { path: '^shared/' }, { path: '^(electron|renderer|scripts)/' }),
    forbid('no-node-in-the-page', { path: '^(shared|renderer)/' }, { dependencyTypes: ['core'] }),
    forbid(
      'electron-only-in-the-app',
      { path: '^(electron|renderer|shared)/', pathNot: '^electron/(main|preload|service)/' },
      { path: ELECTRON },
    ),
    forbid('node-side-takes-no-page', { path: '^electron/' }, { path: '^(renderer|scripts)/' }),
    forbid('page-takes-no-node-side', { path: '^renderer/' }, { path: '^(electron|scripts)/' }),

    forbid('core-knows-no-front-end', { path: '^electron/core/' }, { path: FRONT_ENDS }),
    forbid('core-entry-is-for-front-ends', { path: '^electron/core/.+/' }, { path: CORE_ENTRY }),
    ...CORE_FOLDERS.slice(1).map((folder, above) =>
      forbid(
        `${folder}-imports-only-downwards`,
        { path: coreFolders([folder]) },
        { path: coreFolders(CORE_FOLDERS.slice(0, above + 1)) },
      ),
    ),
    forbid(
      'core-folders-are-in-the-list',
      {},
      { path: '^electron/core/[^/]+/', pathNot: coreFolders(CORE_FOLDERS) },
    ),
    forbid(
      'no-handler-imports-another',
      { path: coreFolders(['handlers']), pathNot: '/handlers/index\\.ts$' },
      { path: coreFolders(['handlers']), pathNot: '/handlers/handler\\.ts$' },
    ),
    forbid(
      'git-runs-only-in-its-folder',
      { path: '^electron/', pathNot: coreFolders(['git']) },
      {
        path: '^electron/core/git/(runner|guards|raw-log)\\.ts$|node_modules/simple-git/',
        dependencyTypesNot: ['type-only'],
      },
    ),
    forbid(
      'front-ends-use-the-core-entry',
      { path: '^electron/(service|cli|mcp)/' },
      {
        path: '^electron/core/.+/',
        pathNot: [SYSTEM, '^electron/core/(demo/|projects/repository)'],
      },
    ),
    forbid(
      'main-stays-light',
      { path: '^electron/(main|host)/' },
      { path: '^electron/', pathNot: ['^electron/(main|host)/', SYSTEM] },
    ),
    forbid(
      'preload-takes-only-shared',
      { path: '^electron/preload/' },
      { path: '^electron/', pathNot: '^electron/preload/' },
    ),

    forbid(
      'features-meet-only-in-the-shell',
      { path: '^renderer/features/([^/]+)/' },
      { path: '^renderer/features/', pathNot: '^renderer/features/$1/' },
    ),
    forbid(
      'page-parts-take-no-features',
      { path: '^renderer/(api|stores|ui|domain)/' },
      { path: '^renderer/features/' },
    ),
    forbid('ui-knows-no-domain', { path: '^renderer/ui/' }, { path: '^renderer/(api|domain)/' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
}
