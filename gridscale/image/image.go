// Package image has the kinds that hold a disk's contents: snapshots, and a
// project's own templates and ISO images. Pass [Kinds] in [gridscale.Config].
package image

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// Kinds describes [Snapshot], [Template] and [ISOImage].
func Kinds() []gridscale.Kind {
	return []gridscale.Kind{
		{Object: resource.Custom{Object: Snapshot{}, Spec: snapshotSpec}, Checked: resource.Checked},
		{
			Object: Template{}, Checked: resource.Checked, DeleteRisk: reconcile.DataLoss,
			BuiltIn: func(o reconcile.Object) bool { return !o.(Template).Private },
			Canonical: func(o reconcile.Object) reconcile.Object {
				t := o.(Template)
				t.Name = strings.TrimSpace(t.Name) // some of the vendor's end in a space
				return t
			},
		},
		{
			Object: ISOImage{}, Checked: resource.Checked, Validate: checkSource,
			BuiltIn: func(o reconcile.Object) bool { return !o.(ISOImage).Private },
		},
	}
}

// Template is an image of your own to make storages from. They name it in
// [gridscale.StorageTemplate.Key]. Deleting it needs [reconcile.DataLoss].
type Template struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	// Snapshot is what a new template copies. It is neither compared nor looked up
	// once the template exists.
	Snapshot string `json:"snapshot_uuid,omitempty" trueup:"createonly,required,ref=snapshot"`

	// Private is false for gridscale's own templates, which are never written.
	Private bool `json:"private,omitempty" trueup:"readonly"`
	// Capacity is the least that a storage made from it needs, in GB.
	Capacity         int `json:"capacity,omitempty" trueup:"readonly"`
	LicenseProductNo int `json:"license_product_no,omitempty" trueup:"readonly"`
	gridscale.Info
	gridscale.Site
}

// ObjectID gives the kind "template" and the key.
func (t Template) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "template", Key: cmp.Or(t.Key, t.Name)}
}

// ISOImage is a disc of your own for a server's drive.
type ISOImage struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	// SourceURL is where gridscale downloads it from.
	SourceURL string `json:"source_url,omitempty" trueup:"immutable,required"`

	// Private is false for gridscale's own images, which are never written.
	Private bool `json:"private,omitempty" trueup:"readonly"`
	// Capacity is in GB.
	Capacity float64 `json:"capacity,omitempty" trueup:"readonly"`
	gridscale.Info
	gridscale.Site
}

// ObjectID gives the kind "isoimage" and the key.
func (i ISOImage) ObjectID() reconcile.ID {
	return reconcile.ID{Kind: "isoimage", Key: cmp.Or(i.Key, i.Name)}
}

func checkSource(o reconcile.Object) error {
	text := o.(ISOImage).SourceURL
	if source, err := url.Parse(text); text != "" && (err != nil || source.Scheme == "" || source.Host == "") {
		return reconcile.Invalid("source_url", "is not a URL such as https://example.com/disc.iso")
	}
	return nil
}
