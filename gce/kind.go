package gce

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"

	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// Kind adds a type of resource through [Config.Kinds]. It gets all that the kinds of
// this package get, and one of their fields that can name its collection refers to it.
//
// The struct has the API's JSON names and the tags of package reconcile. It needs a
// key field "name", and "region" or "zone" where it has those scopes. Its ObjectID
// returns the kind's name and [Scope.Key]. A change is a PATCH, unless a field has a setter.
// Labels are a merged map[string]*string called "labels". The tag "gce" holds:
//
//	"-"            the field is not in the resource's JSON
//	output         it is read but never sent
//	default=x      what it is when a reply leaves it out
//	range=1-9      the bounds of a number, or of a duration in seconds
//	signed         a number may be negative
//	quoted         an int64, which travels as a string
//	object         a duration that travels as {seconds, nanos}, not as seconds
//	items          a list or map that travels inside {items}
//	map            a list of structs that travels as a map by their names
//	setter=m       it changes by the method m, not by a patch; m:key renames it there
//	late           an insert does not take it, so its setter is called afterwards
//	inplace=global a conditional field that changes in place only there; or regions, zones
//	unclassed      a conditional field whose change is impossible
//	to=a|b         collections that a [Ref] can name, beside the kinds in its ref tag
//	local          a Ref cannot leave the region, or the global scope
//	global         a bare name in a Ref means a global object
//	explicit       a bare name in a Ref is ambiguous
//	zone           a zone, which travels as a link
//	ip             a Ref may be a literal IP
type Kind struct {
	_ [0]func()
	// Object is the zero value of the struct.
	Object reconcile.Object
	// Collection is the API's name in paths, such as "httpsHealthChecks".
	Collection string
	// Scopes says where objects can be. The default is [Global]. A kind with others
	// needs an aggregated list.
	Scopes Scope
	// Mark says where ownership is recorded.
	Mark MarkHome
	// StandIn has a copy serve while an object is replaced. Set it only for kinds that
	// hold no data, and serve only through their referrers.
	StandIn bool
	// Successors replaces an object by a copy under a new name, as for templates.
	Successors bool

	// These are optional, and as in [reconcile.KindSpec].
	Canonical       func(reconcile.Object) reconcile.Object
	Validate        func(reconcile.Object) error
	Effect          func(reconcile.FieldChange[reconcile.Object]) reconcile.Effect
	UniqueKeys      func(reconcile.Object) []string
	Serving         func(reconcile.Object) reconcile.Serving
	Disabled        func(reconcile.Object) bool
	DeleteRisk      reconcile.Permission
	Collective      bool
	ExportOnRequest bool
	Checked         string
	// BuiltIn tells the unmarked objects that Google made, which are never written.
	BuiltIn func(reconcile.Object) bool
}

// Scope is a set of the sorts of place where a kind's objects can be.
type Scope int

// The sorts of place. Join them with |.
const (
	Global   = Scope(resource.InGlobal)
	Regional = Scope(resource.InRegion)
	Zonal    = Scope(resource.InZone)
)

// MarkHome is where a kind's marks are kept.
type MarkHome int

const (
	// InDescription is for a kind whose description changes by a patch.
	InDescription = MarkHome(resource.InDescription)
	// InFixedDescription is for one whose description cannot change. An object of it
	// cannot be adopted or shared: one that matches is used as it is.
	InFixedDescription = MarkHome(resource.InFixedDescription)
	// InLabels is for a kind that takes labels at insert and has setLabels.
	InLabels = MarkHome(resource.InLabels)
	// InLedger keeps the marks in the URL map "trueup-ledger".
	InLedger = MarkHome(resource.InLedger)
)

// Key is the key of an object in a collection that has these scopes: its path within
// the project. place is its region or zone, or empty.
func (s Scope) Key(collection, place, name string) string {
	return resource.Collection{Name: collection, Levels: resource.Level(s)}.ID(place, name).Key
}

var collectionPattern = regexp.MustCompile(`^[a-z][A-Za-z0-9]*$`)

func (k Kind) describe() (_ resource.Kind, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("ObjectID panics on a zero %T: %v", k.Object, cause)
		}
	}()
	ruled, isRuled := k.Object.(resource.Ruled)
	if !isRuled {
		ruled = resource.Ruled{Object: reconcile.Unwrap(k.Object), Rules: k.rules()}
	}
	object := ruled.Object
	switch {
	case object == nil || reflect.TypeOf(object).Kind() != reflect.Struct:
		return resource.Kind{}, errors.New("its Object must be a struct")
	case object.ObjectID().Kind == "":
		return resource.Kind{}, fmt.Errorf("the ObjectID of %T names no kind", object)
	case !collectionPattern.MatchString(k.Collection):
		return resource.Kind{}, fmt.Errorf("%T: %q is not a Collection such as httpsHealthChecks", object, k.Collection)
	case k.Scopes&^(Global|Regional|Zonal) != 0, k.Mark < InDescription, k.Mark > InLedger:
		return resource.Kind{}, fmt.Errorf("%T: its Scopes or its Mark is not one of this package's", object)
	}
	return resource.Kind{
		Object: object, MarkIn: resource.MarkHome(k.Mark), StandIn: k.StandIn, Successors: k.Successors, Rules: ruled.Rules,
		Collection: resource.Collection{Kind: object.ObjectID().Kind, Name: k.Collection, Levels: resource.Level(cmp.Or(k.Scopes, Global))},
		Collective: k.Collective, OnDemand: true, ExportOnRequest: k.ExportOnRequest, Checked: k.Checked,
	}, nil
}

func (k Kind) rules() resource.Rules[reconcile.Object] {
	rules := resource.Rules[reconcile.Object]{
		Canonical: k.Canonical, Validate: k.Validate, Effect: k.Effect, UniqueKeys: k.UniqueKeys, Serving: k.Serving, Disabled: k.Disabled,
	}
	if k.DeleteRisk != 0 {
		rules.DeleteRisk = func(reconcile.Object) reconcile.Permission { return k.DeleteRisk }
	}
	if k.BuiltIn != nil {
		rules.Fill = func(s *resource.Fetched, o *reconcile.Object) { s.BuiltIn = s.Mark == "" && k.BuiltIn(*o) }
	}
	return rules
}
