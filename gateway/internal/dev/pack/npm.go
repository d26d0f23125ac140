package main

import (
	_ "embed"
	"path"
	"path/filepath"
)

//go:embed launcher.cjs
var launcher []byte

func (r release) npmName() string { return path.Join(r.npmScope, product) }

// packageJSON is private without a scope, so that it cannot be published under a name that may be another's.
func (r release) packageJSON(name string) object {
	return object{"name": name, "version": r.version, "description": description, "license": "MIT", "private": r.npmScope == ""}
}

func (r release) writePlatformPackage(p platform, files ...file) error {
	manifest := r.packageJSON(r.npmName() + "-" + p.String())
	manifest["os"], manifest["cpu"] = []string{p.system}, []string{p.processor}
	return writeTarball(filepath.Join(r.folder, product+"-"+p.String()+".tgz"), append(files, jsonFile("package.json", manifest))...)
}

// writeLauncher depends on the platforms' packages only under a scope. Else npm would ask its registry for names that anyone may take.
func (r release) writeLauncher(license file) error {
	manifest := r.packageJSON(r.npmName())
	manifest["bin"], manifest["engines"], manifest["mcpName"] = object{product: "launcher.cjs"}, object{"node": ">=18"}, r.registryName()
	if r.npmScope != "" {
		platforms := object{}
		for _, system := range []string{"linux", "darwin", "win32"} {
			platforms[r.npmName()+"-"+system+"-x64"], platforms[r.npmName()+"-"+system+"-arm64"] = r.version, r.version
		}
		manifest["optionalDependencies"] = platforms
	}
	return writeTarball(filepath.Join(r.folder, product+".tgz"), jsonFile("package.json", manifest), file{"launcher.cjs", launcher, 0o755}, license)
}
