package machines

import (
	"context"
	"strings"

	"github.com/trueup/trueup/gce"
	"github.com/trueup/trueup/gce/internal/api"
	"github.com/trueup/trueup/gce/internal/resource"
	"github.com/trueup/trueup/internal/codec"
)

func templateKind() gce.Kind {
	k := InstanceTemplate{}.kind()
	k.Successors = true
	k.Object = resource.Rules[InstanceTemplate]{
		Canonical: canonicalTemplate,
		Validate:  validateTemplate,
		Align:     alignImages,
		Insert: func(ctx context.Context, c *resource.Change, _ InstanceTemplate, body api.Doc) error {
			disks := codec.ObjectsAt(body, "properties.disks")
			for _, disk := range disks {
				api.OrDefault(disk, "boot", len(disks) == 1)
				api.OrDefault(disk, "autoDelete", disk["source"] == nil)
			}
			return c.Create(ctx, body)
		},
	}.Object()
	return k
}

// canonicalTemplate spells by name what a template holds for any zone.
func canonicalTemplate(t InstanceTemplate) InstanceTemplate {
	p := t.Properties
	if p == nil {
		return t
	}
	p.MachineType = api.LastSegment(p.MachineType)
	for _, disk := range p.Disks {
		if params := disk.InitializeParams; params != nil {
			params.DiskType = api.LastSegment(params.DiskType)
			params.SourceImage, params.SourceSnapshot = withoutHost(params.SourceImage), withoutHost(params.SourceSnapshot)
		}
	}
	for _, account := range p.ServiceAccounts {
		api.ExpandScopes(account.Scopes)
	}
	return t
}

func withoutHost(link string) string {
	if at := strings.Index(link, "/projects/"); at >= 0 {
		return link[at+1:]
	}
	return link
}

// alignImages lets an image of the project's own go without the project's name.
func alignImages(actual, desired InstanceTemplate) InstanceTemplate {
	had, has := codec.ValueOf(actual.Properties).Disks, codec.ValueOf(desired.Properties).Disks
	for i := range min(len(had), len(has)) {
		image := codec.ValueOf(had[i].InitializeParams).SourceImage
		if params := has[i].InitializeParams; params != nil && strings.HasPrefix(params.SourceImage, "global/") && strings.HasSuffix(image, "/"+params.SourceImage) {
			params.SourceImage = image
		}
	}
	return desired
}

func validateTemplate(t InstanceTemplate) error {
	var f resource.Faults
	f.When(t.Properties == nil && t.SourceInstance == "", "properties", "is required, unless there is a sourceInstance")
	p := codec.ValueOf(t.Properties)
	boots := 0
	for _, disk := range p.Disks {
		boots += resource.Count(codec.ValueOf(disk.Boot) || disk.Boot == nil && len(p.Disks) == 1)
	}
	f.When(len(p.Disks) > 0 && boots != 1, "properties.disks.boot", "exactly one disk must have it")
	f.CheckNames("properties.tags", p.Tags...)
	labels := map[string]*string{}
	for key, value := range p.Labels {
		labels[key] = &value
	}
	f.CheckLabels("properties.labels", labels)
	return f.Err()
}
