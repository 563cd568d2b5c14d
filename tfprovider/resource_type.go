package tfprovider

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/trueup/trueup/internal/fieldwords"
	"github.com/trueup/trueup/reconcile"
)

// The attributes that the provider adds to a kind's.
const (
	idAttribute = "id"
	// ownerAttribute is null while the device's mark lacks the owner, as after an import.
	// The plan then shows the adoption as an update.
	ownerAttribute       = "owner"
	ownersAttribute      = "owners"
	contributorAttribute = "contributor"
	optionsAttribute     = "trueup"
)

// options are what a resource says beside its object's fields.
type options struct {
	Allow          []string `json:"allow" description:"Permissions for this object: downtime, data-loss, take-over, change-shared."`
	Retain         bool     `json:"retain" trueup:"always" description:"Records on the device that the object is never to be deleted or replaced."`
	SecretsVersion string   `json:"secretsVersion" description:"Change this to send the write-only attributes again."`
	Rollout        *rollout `json:"rollout" description:"Has new members of a pool become healthy before old ones are drained and leave."`
}

type rollout struct {
	Batch       int           `json:"batch" description:"How many members leave at a time. The default is 1."`
	MinUp       int           `json:"minUp" description:"How many must be healthy without those that are about to leave."`
	WaitHealthy time.Duration `json:"waitHealthy" description:"How long members have to become healthy. The default is 5m."`
	Drain       time.Duration `json:"drain" description:"How long a leaving member's connections have to end. The default is 5m."`
}

var optionAttributes = sync.OnceValue(attributesOf[options])

// resourceType is what all resources of one type share.
type resourceType struct {
	name   string
	vendor Vendor
	kind   reconcile.Kind
	// contributes is true if the resource is entries in an object, and not the object.
	contributes bool
	// attributes reads the kind's tags on first use, as most runs use few of the types.
	attributes func() attributes
}

func newResourceType(name string, v Vendor, k reconcile.Kind, contributes bool) *resourceType {
	t := &resourceType{name: name, vendor: v, kind: k, contributes: contributes}
	t.attributes = sync.OnceValue(func() attributes {
		all := kindAttributes(k)
		requireName(k, all)
		if !contributes {
			return all
		}
		identifying := all.identifying()
		all = slices.DeleteFunc(all, func(a *attribute) bool { return !a.Shared && !slices.Contains(identifying, a) })
		for _, a := range all {
			a.Required = a.Required && a.isKey()
		}
		return all
	})
	return t
}

// requireName marks the first key field as required, unless another can do in its place.
func requireName(k reconcile.Kind, as attributes) {
	identifying := as.identifying()
	for i, a := range identifying {
		object := reflect.New(k.Type()).Elem()
		if i > 0 && a.Type.Kind() == reflect.String {
			a.of(object).SetString("name")
		}
		if object.Interface().(reconcile.Object).ObjectID().Key != "" {
			return
		}
	}
	if len(identifying) > 0 {
		identifying[0].Required = true
	}
}

// hasSharedList looks at the bare tags first: every start of the provider asks this of
// every kind, and to describe a kind's fields takes far longer.
func hasSharedList(k reconcile.Kind) bool {
	mayShare := func(f reflect.StructField) bool { return strings.Contains(f.Tag.Get("trueup"), "shared") }
	return slices.ContainsFunc(reflect.VisibleFields(k.Type()), mayShare) &&
		slices.ContainsFunc(k.Fields(), func(f reconcile.Field) bool { return f.Shared })
}

func (t *resourceType) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = t.name
}

func (t *resourceType) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	if err := checkKind(t.kind, t.attributes()); err != nil {
		response.Diagnostics.AddError("The provider is faulty", err.Error())
		return
	}
	s := &response.Schema
	s.Attributes = resourceSchema(t.attributes(), func(a *attribute) string { return describeAttribute(t.vendor, t.kind, a) })
	s.Attributes[idAttribute] = schema.StringAttribute{Computed: true, Description: "The object's key on the device."}
	s.Attributes[ownerAttribute] = schema.StringAttribute{Computed: true, Description: "The owner that the device records for this resource."}
	s.Attributes[optionsAttribute] = t.optionsSchema()
	s.Description = sentences(t.vendor.describe(t.kind.Name(), ""), fieldwords.Ownership(t.kind))
	if t.contributes {
		s.Description = "Entries in the lists of a " + t.kind.Name() + " that exists, whoever owns it."
		s.Attributes[contributorAttribute] = schema.StringAttribute{
			Optional: true, Computed: true, Description: "Tells this contribution from the owner's others to the same object. The default is made from its first entries.",
		}
	}
}

// optionsSchema has the options that make sense for the type.
func (t *resourceType) optionsSchema() schema.Attribute {
	fits := map[string]bool{
		"allow":          true,
		"retain":         !t.contributes && t.kind.Marks() != reconcile.MarkNowhere,
		"secretsVersion": !t.contributes && t.attributes().hold(isResentOnRequest),
		"rollout":        t.kind.Members() != "",
	}
	offered := map[string]schema.Attribute{}
	for _, option := range optionAttributes() {
		if fits[option.Name] {
			nested := *option
			nested.Path = optionsAttribute + "." + option.Path
			offered[option.name] = resourceAttribute(&nested, (*attribute).description)
		}
	}
	return schema.SingleNestedAttribute{Optional: true, Description: "Says how trueup treats the object.", Attributes: offered}
}

func isResentOnRequest(a *attribute) bool { return a.writeOnly && a.Class == reconcile.WriteOnly }

func checkKind(k reconcile.Kind, as attributes) error {
	err := k.Err()
	for _, a := range as {
		err = errors.Join(err, a.check())
	}
	if err != nil {
		return fmt.Errorf("the kind %s: %w", k.Name(), err)
	}
	return nil
}

// decodeObject gives the struct that a configuration, a plan or a state describes.
func decodeObject(k reconcile.Kind, as attributes, value tftypes.Value) (reconcile.Object, error) {
	object := reflect.New(k.Type()).Elem()
	if err := as.decode(value, object); err != nil {
		return nil, &reconcile.InputError{Err: err}
	}
	return object.Interface().(reconcile.Object), nil
}

// declaration is what a configuration or a state asks for.
type declaration struct {
	// object has no wrappers: lifecycle holds what they say.
	object         reconcile.Object
	lifecycle      reconcile.Lifecycle
	secretsVersion string
}

func (d declaration) wrapped() reconcile.Object {
	return reconcile.WithLifecycle(d.object, d.lifecycle)
}

func (t *resourceType) declaration(value tftypes.Value) (d declaration, err error) {
	var o options
	if err := optionAttributes().decode(parts(value)[optionsAttribute], reflect.ValueOf(&o).Elem()); err != nil {
		return d, reconcile.Invalid(optionsAttribute, "%w", err)
	}
	d.secretsVersion = o.SecretsVersion
	d.lifecycle = reconcile.Lifecycle{Retain: o.Retain, Contribute: t.contributes, Rollout: (*reconcile.RolloutPolicy)(o.Rollout)}
	if d.lifecycle.Allow, err = permissionOf(o.Allow); err != nil {
		return d, err
	}
	d.object, err = decodeObject(t.kind, t.attributes(), value)
	return d, err
}
