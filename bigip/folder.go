package bigip

import (
	"strings"

	"github.com/trueup/trueup/reconcile"
)

const folders = "sys/folder"

// Folder is a folder within a partition. Objects are put in it with their SubPath.
type Folder struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Description *string `json:"description,omitempty"`
}

// ObjectID gives the kind and the full path.
func (f Folder) ObjectID() reconcile.ID {
	return objectID(kindFolder, f.Partition, f.SubPath, f.Name)
}

func (d *device) folderKind() reconcile.Kind {
	r := newResource[Folder](d, folders, folderNames)
	// The root and the partitions are folders too.
	r.hidden = func(raw props) bool { return strings.Count(raw.text("fullPath"), "/") < 2 }
	return r.kind(reconcile.KindSpec[Folder]{})
}
