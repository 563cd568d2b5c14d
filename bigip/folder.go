package bigip

import (
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// Folder is a folder within a partition. Objects are put in it with their SubPath.
type Folder struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Description *string `json:"description,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (f Folder) ObjectID() reconcile.ID {
	return ObjectID("folder", f.Partition, f.SubPath, f.Name)
}

func folderResource() *resource.Resource {
	// The root and the partitions are folders too.
	hidden := func(raw api.Props) bool {
		return strings.Count(raw.Text("fullPath"), "/") < 2 || resource.IsLease(raw.FullPath())
	}
	return &resource.Resource{Object: Folder{}, Collection: resource.Folders, Hidden: hidden, Spec: resource.Spec{Validate: func(f resource.Object) error {
		if resource.IsLease(f.ObjectID().Key) {
			return reconcile.Invalid("name", "is reserved for leases")
		}
		return nil
	}}}
}
