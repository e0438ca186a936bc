packages:
  - packages/*
  - sandbox
  - bench
  - scripts
  - testing

# An install from git fetches the root's devDependencies, so those are only what the build needs.
# The other tools belong to scripts/ and testing/, and these of them are wanted in every folder.
publicHoistPattern:
  - "@biomejs/biome"
  - "@changesets/cli"
  - "@types/node"
  - fast-check
  - playwright-core
  - vitest

confirmModulesPurge: false

onlyBuiltDependencies:
  - esbuild

# Colyseus works without this optional native addon.
ignoredBuiltDependencies:
  - msgpackr-extract

allowBuilds:
  esbuild: true
  msgpackr-extract: false
