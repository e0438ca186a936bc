import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor'
import { entryPoints, root } from '../workspace.js'

const ignored = { logLevel: 'none', addToApiReportFile: false }

/** The API report of each entry point, by its path, from the declarations of the last build. */
export function createReports(scratch) {
  mkdirSync(scratch, { recursive: true })
  return new Map(
    entryPoints.map(({ packageName, slug, types }) => {
      const projectFolder = join(root, 'packages', packageName)
      const configObject = {
        projectFolder,
        mainEntryPointFilePath: join(root, types),
        newlineKind: 'lf',
        compiler: { tsconfigFilePath: join(projectFolder, 'tsconfig.json') },
        apiReport: {
          enabled: true,
          reportFileName: slug,
          reportFolder: scratch,
          reportTempFolder: scratch,
          // A game depends on the shape of such a type, though it cannot import it.
          includeForgottenExports: true,
        },
        messages: {
          compilerMessageReporting: { default: { logLevel: 'error' } },
          extractorMessageReporting: { default: ignored },
          tsdocMessageReporting: { default: ignored },
        },
      }
      const config = ExtractorConfig.prepare({
        configObject,
        packageJsonFullPath: join(projectFolder, 'package.json'),
      })
      const { succeeded } = Extractor.invoke(config, {
        localBuild: true,
        messageCallback(message) {
          message.handled = message.logLevel !== 'error'
        },
      })
      if (!succeeded) throw new Error(`${types} cannot be read. Run npm run build first.`)
      const report = readFileSync(join(scratch, `${slug}.api.md`), 'utf8')
      return [`packages/${packageName}/api/${slug}.api.md`, report]
    }),
  )
}
