package gce

import (
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// Ref names another object. Two are the same if project, scope, collection and
// name are, however each is spelled:
//
//	https://www.googleapis.com/compute/v1/projects/p/zones/z/instances/web
//	projects/p/zones/z/instances/web
//	zones/z/instances/web    in the client's project
//	z/web                    in that zone, or region
//	instances/web            in the scope of the object that refers to it
//	web                      the same, where the field leaves one collection
//
// A URL may have any host and any version of the API, and a project may be given by
// its number. A Ref that is read back has the third form, or the second, with the
// project's ID, if it is to another project.
type Ref string

// RefTo returns the reference to an object of this package.
func RefTo(object reconcile.Object) Ref { return Ref(object.ObjectID().Key) }

func (r Ref) link() api.Link { return api.LinkOf(string(r)) }
