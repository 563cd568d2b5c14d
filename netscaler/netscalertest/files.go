package netscalertest

import (
	"cmp"
	"encoding/base64"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	fileKind    = "systemfile"
	maxFileSize = 2 << 20
)

func systemFileKind() *kind {
	const both = opAdd | opRemove
	return define(kind{
		name: fileKind, key: keyed("filelocation", "filename"), absent: noFile, duplicate: fileExists, prepare: prepareFile,
		rebind: func(c *call, _, _ *object) *envelope {
			if override := c.query.Get("override"); override != "yes" && override != "true" || c.behavior.IgnoreOverride {
				return fileExists.with()
			}
			return nil
		},
		show: func(_ *call, o *object, r row) { r["filesize"] = strconv.Itoa(len(fileContent(o))) },
	},
		text("filename").atMost(63).only(both).neededBy(both), text("filecontent").hidden().fixed().required(), enum("fileencoding", "BASE64").or("BASE64").fixed())
}

func (p *partition) sslDirectory() string {
	if p.name == defaultPartition {
		return "/nsconfig/ssl"
	}
	return "/nsconfig/partitions/" + p.name + "/ssl"
}

func prepareFile(_ *call, _ operation, given record) *envelope {
	location := given["filelocation"]
	content, err := base64.StdEncoding.DecodeString(given["filecontent"])
	switch {
	case location == "":
		return missingArgument.with("filelocation")
	case !path.IsAbs(location):
		return noFile.with(location)
	case strings.Contains(given["filename"], "/"):
		return invalidValue.with("filename")
	case err != nil:
		return invalidValue.with("filecontent")
	case len(content) > maxFileSize:
		return tooLong.with("filecontent")
	}
	given["filelocation"] = path.Clean(location)
	return nil
}

func fileContent(file *object) []byte {
	content, _ := base64.StdEncoding.DecodeString(file.get("filecontent")) // checked when stored
	return content
}

// readFiles lists a directory, or gives one file with its content.
func (c *call) readFiles(name string, args record) ([]row, *envelope) {
	for arg := range args {
		if arg != "filelocation" && arg != "filename" {
			return nil, badArgument.with(arg)
		}
	}
	args["filename"] = cmp.Or(name, args["filename"])
	if e := prepareFile(c, 0, args); e != nil {
		return nil, e
	}
	if args["filename"] == "" {
		return c.render(slices.DeleteFunc(c.visible(fileKind), func(o *object) bool { return o.get("filelocation") != args["filelocation"] })), nil
	}
	file, e := c.locate(c.kinds[fileKind], args)
	if e != nil {
		return nil, e
	}
	rows := c.render([]*object{file})
	rows[0]["filecontent"] = file.get("filecontent")
	return rows, nil
}
