package bigip

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

const maxRecordBytes = 65520

// DataGroup is an internal data group: a table that iRules look things up in.
// A pool that a value names is created before it and kept while it is named.
type DataGroup struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	Type        DataGroupType `json:"type,omitempty" trueup:"immutable,required"`
	Description *string       `json:"description,omitempty" default:""`
	Records     []Record      `json:"records,omitempty" trueup:"shared"`
}

// ObjectID gives the kind and the full path.
func (g DataGroup) ObjectID() reconcile.ID {
	return ObjectID(kindDataGroup, g.Partition, g.SubPath, g.Name)
}

// Record is one row of a data group.
type Record struct {
	_ [0]func()

	// Name is text, a whole number, or an address or network, as the group's type says.
	Name string `json:"name,omitempty" trueup:"key,required" f5:"verbatim"`
	Data string `json:"data,omitempty" trueup:"always" f5:"verbatim"`
}

func dataGroupResource(s *resource.Store) *resource.Resource {
	r := &resource.Resource{
		Object: DataGroup{}, Collection: resource.DataGroups,
		Hidden: func(raw api.Props) bool { return resource.IsLedger(raw.FullPath()) },
		Write: func(_ context.Context, _ resource.Object, body resource.Body) error {
			records, _ := body.Props["records"].([]api.Props)
			for _, record := range records {
				if data := record.Text("data"); data != "" {
					record["data"] = keepingQuotes(data)
				}
			}
			return nil
		},
	}
	r.Spec = resource.Spec{
		Update: func(ctx context.Context, request resource.UpdateRequest) error {
			return updateDataGroup(ctx, s, r, request)
		},
		Canonical: resource.Edit(DataGroup.canonical), Validate: resource.Ask(DataGroup.validate),
		Uses: resource.Ask(DataGroup.uses), MayUse: []string{kindPool},
		Align: func(p reconcile.Pair[resource.Object]) resource.Object {
			actual, records := p.Old.(DataGroup).values(), p.New.(DataGroup).Records
			for i, record := range records {
				if data := actual[record.Name]; data != nil && *data == resource.AddBackslashes(record.Data) {
					records[i].Data = *data
				}
			}
			return p.New
		},
	}
	return r
}

// uses allows for a routing table, from which an iRule picks its pool.
func (g DataGroup) uses() (ids []reconcile.ID) {
	home := api.FolderOf(g.ObjectID().Key)
	for _, record := range g.Records {
		if record.Data != "" && len(record.Data) <= api.MaxPathLength {
			ids = append(ids, candidates(kindPool, record.Data, home)...)
		}
	}
	return ids
}

// keepingQuotes allows for the device, which eats one pair of quotes around a value.
func keepingQuotes(data string) string {
	if len(data) > 1 && data[0] == '"' && data[len(data)-1] == '"' {
		return `"` + data + `"`
	}
	return data
}

func (g DataGroup) values() map[string]*string {
	values := make(map[string]*string, len(g.Records))
	for i, record := range g.Records {
		values[record.Name] = &g.Records[i].Data
	}
	return values
}

func (g DataGroup) canonical() DataGroup {
	for i, record := range g.Records {
		g.Records[i].Name, _ = g.Type.recordName(record.Name)
	}
	return g
}

// recordName spells a name as the device does, or returns it as it is.
func (t DataGroupType) recordName(name string) (canonical string, ok bool) {
	switch t {
	case DataGroupInteger:
		if number, err := strconv.ParseInt(name, 10, 64); err == nil {
			return strconv.FormatInt(number, 10), true
		}
	case DataGroupIP:
		if n, ok := address.ParseNetwork(name); ok {
			n.Address = n.Unique()
			return n.String(), true
		}
	default:
		return name, true
	}
	return name, false
}

func (g DataGroup) validate() error {
	var errs []error
	if known := g.Type.Values(); g.Type != "" && !slices.Contains(known, string(g.Type)) {
		errs = append(errs, reconcile.Invalid("type", "%q is not one of %s", string(g.Type), strings.Join(known, ", ")))
	}
	if resource.IsLedger(g.ObjectID().Key) {
		errs = append(errs, reconcile.Invalid("name", "is reserved for the record of who owns what"))
	}
	for _, record := range g.Records {
		if _, ok := g.Type.recordName(record.Name); !ok {
			errs = append(errs, reconcile.Invalid("records.name", "%q does not suit a data group of type %s", record.Name, g.Type))
		}
		if len(record.Data) > maxRecordBytes {
			errs = append(errs, reconcile.Invalid("records.data", "the value of %q is longer than %d bytes", record.Name, maxRecordBytes))
		}
	}
	return errors.Join(errs...)
}
