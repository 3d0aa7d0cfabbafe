package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

const pageLicences = "web/static/lib/licences"

var licenceName = regexp.MustCompile(`(?i)^([a-z0-9]+-)?(licen[cs]e|copying|notice|patents|unlicense)`)

// licences maps names in the archive to the licence files of everything in the target's binary.
func (t target) licences() (map[string]string, error) {
	goRoot, err := t.goCommand("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	files := map[string]string{"licences/go/LICENSE": filepath.Join(goRoot, "LICENSE")}

	libraries, err := os.ReadDir(pageLicences)
	if err != nil {
		return nil, err
	}
	for _, library := range libraries {
		files["licences/page/"+library.Name()] = filepath.Join(pageLicences, library.Name())
	}

	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"
	packages, err := t.goCommand("list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	for line := range strings.SplitSeq(packages, "\n") {
		fields := strings.Split(line, "\t")
		if err := addPackageLicences(files, fields[0], fields[1], fields[2]); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// addPackageLicences looks in every folder from a package's up to its module's, since borrowed code keeps its own.
func addPackageLicences(files map[string]string, module, moduleFolder, packageFolder string) error {
	found := false
	for folder := packageFolder; strings.HasPrefix(folder, moduleFolder); folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && licenceName.MatchString(name) && path.Ext(name) != ".go" {
				within := filepath.ToSlash(strings.TrimPrefix(folder, moduleFolder))
				files[path.Join("licences", module, within, name)], found = filepath.Join(folder, name), true
			}
		}
	}
	if !found {
		return fmt.Errorf("the module %s has no licence file", module)
	}
	return nil
}
