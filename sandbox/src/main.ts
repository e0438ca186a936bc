import { scenes } from './gallery.js'
import { createNavigation, sceneOfAddress } from './shell/navigation.js'
import { byId, showError, showMessage } from './shell/page.js'
import { Shell } from './shell/shell.js'
import { createApp } from './shell/stage.js'

function followAddress(shell: Shell): void {
  const { hash } = location
  const scene = sceneOfAddress()
  if (!scene) history.replaceState(null, '', location.pathname)
  shell.open(scene ?? scenes[0])
  if (!scene) showMessage(`There is no scene at ${hash.slice(0, 60)}.`)
}

function acceptFiles(shell: Shell): void {
  const picker = byId<HTMLInputElement>('file')
  const openFirst = (files?: FileList | null) => files?.[0] && shell.openFile(files[0])
  byId('open').onclick = () => picker.click()
  picker.onchange = () => {
    openFirst(picker.files)
    // Or choosing the same file again would be no change.
    picker.value = ''
  }
  document.body.ondragover = (event) => event.preventDefault()
  document.body.ondrop = (event) => {
    event.preventDefault()
    openFirst(event.dataTransfer?.files)
  }
}

createNavigation()
createApp({ needsGpu: true }).then(
  (app) => {
    const shell = new Shell(app, scenes)
    // For the console and for tests: `sandbox.run.simulation.loop` is the running loop.
    Object.assign(globalThis, { sandbox: shell })
    acceptFiles(shell)
    addEventListener('hashchange', () => followAddress(shell))
    followAddress(shell)
  },
  (error) => showError('The sandbox cannot draw in this browser.', error),
)
