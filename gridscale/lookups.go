package gridscale

import (
	"context"
	"strings"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// Template is an image to make a [Storage] from. It can only be read.
type Template struct {
	_    [0]func()
	Name string `json:"name,omitempty" trueup:"readonly"`
	// Key is the UUID where the name does not tell the object from others.
	Key    string          `json:"key,omitempty" trueup:"key"`
	UUID   string          `json:"object_uuid,omitempty" trueup:"id"`
	Labels map[string]bool `json:"labels,omitempty" trueup:"readonly"`

	// Private is true for the project's own templates.
	Private   bool `json:"private,omitempty" trueup:"readonly"`
	Published bool `json:"published,omitempty" trueup:"readonly"`
	// Capacity is the least that a storage made from it needs, in GB.
	Capacity int `json:"capacity,omitempty" trueup:"readonly"`
	// OSType is such as "linux" or "windows", and empty for a private template.
	OSType           string `json:"ostype,omitempty" trueup:"readonly"`
	Distro           string `json:"distro,omitempty" trueup:"readonly"`
	Version          string `json:"version,omitempty" trueup:"readonly"`
	Description      string `json:"description,omitempty" trueup:"readonly"`
	LicenseProductNo int    `json:"license_product_no,omitempty" trueup:"readonly"`
	Info
	Site
}

// ObjectID gives the kind "template" and the key.
func (t Template) ObjectID() reconcile.ID { return objectID(kindTemplate, t.Key, t.Name) }

func (c *cloud) templates() resource.Resource[Template] {
	return resource.Resource[Template]{Client: c.Client, Finish: func(_ context.Context, _ api.Source, found *reconcile.Found[Template]) error {
		found.Object, found.BuiltIn = trimTemplateName(found.Object), !found.Object.Private
		return nil
	}}
}

// trimTemplateName exists because some of the vendor's names end in a space.
func trimTemplateName(t Template) Template {
	t.Name = strings.TrimSpace(t.Name)
	return t
}

func (c *cloud) templateKind() reconcile.Kind {
	spec := c.templates().Lookup()
	spec.Canonical = trimTemplateName
	return reconcile.NewKind(spec)
}

// ISOImage is a disc that a [Server] can have in its drive. It can only be read.
type ISOImage struct {
	_    [0]func()
	Name string `json:"name,omitempty" trueup:"readonly"`
	// Key is the UUID where the name does not tell the object from others.
	Key    string          `json:"key,omitempty" trueup:"key"`
	UUID   string          `json:"object_uuid,omitempty" trueup:"id"`
	Labels map[string]bool `json:"labels,omitempty" trueup:"readonly"`

	// Private is true for the project's own images.
	Private   bool   `json:"private,omitempty" trueup:"readonly"`
	SourceURL string `json:"source_url,omitempty" trueup:"readonly"`
	Info
	Site
}

// ObjectID gives the kind "isoimage" and the key.
func (i ISOImage) ObjectID() reconcile.ID { return objectID(kindISOImage, i.Key, i.Name) }

func (c *cloud) isoImageKind() reconcile.Kind {
	return reconcile.NewKind(resource.Resource[ISOImage]{Client: c.Client}.Lookup())
}

// Location is a data centre. It can only be read: new objects land in the
// project's own.
type Location struct {
	_    [0]func()
	Name string `json:"name,omitempty" trueup:"readonly"`
	// Key is the UUID where the name does not tell the object from others.
	Key    string          `json:"key,omitempty" trueup:"key"`
	UUID   string          `json:"object_uuid,omitempty" trueup:"id"`
	Labels map[string]bool `json:"labels,omitempty" trueup:"readonly"`

	// IATA is the nearest airport's code, which locations can share.
	IATA    string `json:"iata,omitempty" trueup:"readonly"`
	Country string `json:"country,omitempty" trueup:"readonly"`
	Status  string `json:"status,omitempty" trueup:"readonly"`
	Active  bool   `json:"active,omitempty" trueup:"readonly"`
	Public  bool   `json:"public,omitempty" trueup:"readonly"`
	// HasRocketStorage is true where a storage can be [VariantLocal].
	HasRocketStorage bool   `json:"has_rocket_storage,omitempty" trueup:"readonly" wire:"read=features.has_rocket_storage,output"`
	City             string `json:"city,omitempty" trueup:"readonly" wire:"read=location_information.city,output"`
}

// ObjectID gives the kind "location" and the key.
func (l Location) ObjectID() reconcile.ID { return objectID(kindLocation, l.Key, l.Name) }

func (c *cloud) locationKind() reconcile.Kind {
	return reconcile.NewKind(resource.Resource[Location]{Client: c.Client}.Lookup())
}
