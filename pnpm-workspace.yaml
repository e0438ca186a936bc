packages:
  - packages/*
  - sandbox
  - bench

onlyBuiltDependencies:
  - esbuild

allowBuilds:
  esbuild: true
