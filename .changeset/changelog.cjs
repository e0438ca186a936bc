// How Changesets writes a changelog entry. Its default adds commit hashes and lists of updated dependencies, which
// tell a user nothing when all the packages share one version.
module.exports = {
  getReleaseLine: async ({ summary }) => `- ${summary.replace(/\n(?=.)/g, '\n  ')}`,
  getDependencyReleaseLine: async () => '',
}
