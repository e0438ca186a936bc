packages:
  - packages/*
  - sandbox
  - bench

onlyBuiltDependencies:
  - esbuild

# Colyseus works without this optional native addon.
ignoredBuiltDependencies:
  - msgpackr-extract

allowBuilds:
  esbuild: true
  msgpackr-extract: false
