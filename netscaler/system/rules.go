// Package system has the NetScaler kinds for accounts, files and system settings.
// Give [Kinds] to netscaler.Config.
package system

import (
	"path"
	"strings"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// File is a file on the appliance, such as a monitor's script or a login schema. An
// object that names it is created after it, and keeps it from being deleted. New
// content takes a delete and an upload, and does not make what uses it load it again.
// Only files that are declared or owned are read, so an export has no others.
type File struct {
	_ [0]func()

	Name string `json:"name,omitempty" trueup:"key" nitro:"name=filename" alias:"filename"`
	// Location is the directory, such as /nsconfig/monitors.
	Location string `json:"filelocation,omitempty" trueup:"key,required"`
	// Content is the file as it is, not in Base64.
	Content string `json:"filecontent,omitempty" trueup:"required,secret"`
}

// ObjectID implements [reconcile.Object].
func (f File) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "systemfile", Key: path.Join(f.Location, f.Name)}
}

const maxFileSize = 2 << 20

func withRules(kinds []netscaler.Kind) []netscaler.Kind {
	return append(kinds, netscaler.Kind{
		Object: File{}, Checked: resource.Checked, Unlisted: true, ExportOnRequest: true,
		Canonical: resource.Editing(func(f *File) {
			if f.Location != "" {
				f.Location = path.Clean(f.Location)
			}
		}),
		Validate: resource.Checking(func(f File, faults *resource.Faults) {
			faults.When(f.Name == "" || f.Name == "." || f.Name == ".." || strings.Contains(f.Name, "/"), "name", "%q is not a file's name without its directory", f.Name)
			faults.When(f.Location != "" && !path.IsAbs(f.Location), "filelocation", "%q must start with a slash", f.Location)
			faults.When(len(f.Content) > maxFileSize, "filecontent", "is larger than the appliance's limit of 2 MB")
		}),
	})
}
