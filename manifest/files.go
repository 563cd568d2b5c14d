package manifest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// EstateFile is the usual name of the file that package estate reads. It is no manifest.
const EstateFile = "trueup.yaml"

// ReadFiles reads files for [Decoder.Decode]. A directory stands for its .yaml,
// .yml and .json files in the order of their names, without hidden files,
// subdirectories and [EstateFile]. One that has none is an error.
func ReadFiles(paths ...string) (sources []Source, err error) {
	for _, path := range paths {
		names, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			source, err := ReadFile(name)
			if err != nil {
				return nil, err
			}
			sources = append(sources, source)
		}
	}
	return sources, nil
}

// ReadFile reads one file, unless it is larger than a manifest may be.
func ReadFile(path string) (Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return Source{}, err
	}
	defer file.Close()
	data, err := readAtMost(file, maxSourceBytes)
	if err != nil {
		return Source{}, &Error{Position: Position{File: path}, Err: err}
	}
	return Source{Name: path, Reader: bytes.NewBuffer(data)}, nil
}

func filesAt(path string) (names []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil // opening it names the fault
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if !entry.IsDir() && name[0] != '.' && name != EstateFile && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(name)) {
			names = append(names, filepath.Join(path, entry.Name()))
		}
	}
	if len(names) == 0 {
		return nil, &Error{Position: Position{File: path}, Err: fmt.Errorf("the directory has no .yaml, .yml or .json file other than %s", EstateFile)}
	}
	return names, nil
}
