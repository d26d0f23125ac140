package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"browser-gateway/config"
)

// writeBundle makes an .mcpb, which Claude Desktop installs when it is opened.
func (r release) writeBundle(p platform, files ...file) error {
	manifest := object{
		"manifest_version": "0.3", "name": product, "version": r.version, "description": description, "license": "MIT",
		"author": object{"name": "The " + product + " authors"}, "compatibility": object{"platforms": []string{p.system}}, "tools_generated": true,
		"server": object{"type": "binary", "entry_point": p.program(), "mcp_config": object{
			"command": "${__dirname}/" + p.program(), "args": []string{"mcp"}, "env": object{config.Prefix + "DEV_HOSTS": "${user_config.dev_hosts}"},
		}},
		"user_config": object{"dev_hosts": object{
			"type": "string", "title": "Your own app", "description": "Hosts on this machine or network that agents may test, such as localhost:3000.", "default": "",
		}},
	}
	return writeZip(filepath.Join(r.folder, product+"-"+p.String()+".mcpb"), append(files, jsonFile("manifest.json", manifest))...)
}

func (r release) registryName() string { return cmp.Or(r.serverName, "com.example/"+product) }

func (r release) writeServerJSON() error {
	stdio := object{"type": "stdio"}
	var packages []object
	if r.npmScope != "" {
		packages = append(packages, object{
			"registryType": "npm", "identifier": r.npmName(), "version": r.version, "transport": stdio,
			"packageArguments": []object{{"type": "positional", "value": "mcp"}},
		})
	}
	bundles, _ := filepath.Glob(filepath.Join(r.folder, "*.mcpb")) // a bad pattern finds nothing
	for _, bundle := range bundles {
		data, err := os.ReadFile(bundle)
		if err != nil {
			return err
		}
		address := strings.TrimSuffix(cmp.Or(r.url, "https://example.com"), "/") + "/" + filepath.Base(bundle)
		packages = append(packages, object{"registryType": "mcpb", "identifier": address, "fileSha256": fmt.Sprintf("%x", sha256.Sum256(data)), "transport": stdio})
	}
	server := jsonFile("server.json", object{
		"$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
		"name":    r.registryName(), "description": description, "version": r.version, "packages": packages,
	})
	return publish(filepath.Join(r.folder, server.name), server.data)
}
