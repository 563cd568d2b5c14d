package gridscaletest

import (
	"fmt"
	"maps"
)

// What a new simulator holds.
const (
	// TemplateName and TemplateUUID are a public Linux template of 10 GB.
	TemplateName = "Ubuntu 20.04 LTS (Focal Fossa)"
	TemplateUUID = "00000000-0000-4000-8000-000000002004"
	// ISOImageName and ISOImageUUID are a public ISO image.
	ISOImageName = "Rescue system"
	ISOImageUUID = "00000000-0000-4000-8000-000000000150"
	// PublicNetworkUUID is the network that has public_net set.
	PublicNetworkUUID = "00000000-0000-4000-8000-000000000080"
	// LocationUUID is the project's location, de/fra.
	LocationUUID = "00000000-0000-4000-8000-000000000049"
)

const locationName = "de/fra"

// Template is a public template.
type Template struct {
	_ [0]func()
	// Name need not be unique.
	Name string
	// OSType is "linux", "windows", "1click" or "marketplace".
	OSType string
	// Distro and Version describe the system on it.
	Distro, Version string
	// Capacity is the least that a storage made from it needs, in GB.
	Capacity int
}

func (t Template) fields() doc {
	return doc{
		"name": t.Name, "ostype": t.OSType, "distro": t.Distro, "version": t.Version, "description": t.Name,
		"capacity": float64(t.Capacity), "private": false, "published": true,
	}
}

// addBuiltIn stores one of the vendor's objects, under a new UUID if id is empty.
func (c *cloud) addBuiltIn(kind, id string, fields doc) string {
	o := c.newObject(c.kind(kind), nil)
	if id != "" {
		o.id = id
	}
	o.builtIn = true
	maps.Copy(o.fields, fields)
	c.index(o)
	return o.id
}

func (c *cloud) addBuiltIns() {
	location := func(name string) doc {
		return doc{
			"name": name, "iata": "fra", "country": "de", "active": true, "public": true,
			"features":             doc{"has_rocket_storage": "TRUE", "has_server_provisioning": "TRUE"},
			"location_information": doc{"city": "Frankfurt"},
		}
	}
	c.addBuiltIn(kindLocation, LocationUUID, location(locationName))
	c.addBuiltIn(kindLocation, "", location("de/fra2"))
	c.addBuiltIn(kindNetwork, PublicNetworkUUID, doc{"name": "Public Network", "public_net": true, "l2security": true})
	c.addBuiltIn(kindISOImage, ISOImageUUID, doc{"name": ISOImageName, "private": false, "source_url": "https://example.com/rescue.iso"})
	c.addBuiltIn(kindFirewall, "", doc{"name": "SSH only", "private": false, "rules": doc{
		"rules-v4-in": []any{doc{"order": 0.0, "action": "accept", "protocol": "tcp", "dst_port": "22"}},
	}})
	c.addBuiltIn(kindTemplate, TemplateUUID, Template{Name: TemplateName, OSType: "linux", Distro: "Ubuntu", Version: "20.04 LTS", Capacity: 10}.fields())
	for _, template := range []Template{
		{Name: "Ubuntu 22.04 LTS (Jammy Jellyfish) ", OSType: "linux", Distro: "Ubuntu", Version: "22.04 LTS", Capacity: 10}, // the vendor's name ends in a space too
		{Name: "Debian 12", OSType: "linux", Distro: "Debian", Version: "12", Capacity: 3},
		{Name: "Windows Server 2022", OSType: "windows", Distro: "Windows", Version: "2022", Capacity: 32},
	} {
		c.addBuiltIn(kindTemplate, "", template.fields())
	}
	c.addServiceTemplates()
}

// AddTemplate publishes a template and returns its UUID.
func (s *Server) AddTemplate(template Template) (uuid string) {
	s.with(func(c *cloud) { uuid = c.addBuiltIn(kindTemplate, "", template.fields()) })
	return uuid
}

// RenameTemplate gives a template a new name and keeps its UUID.
func (s *Server) RenameTemplate(uuid, name string) error {
	return s.withTemplate(uuid, func(c *cloud, o *object) {
		fields := maps.Clone(o.fields)
		fields["name"] = name
		c.store(o, fields)
	})
}

// ReissueTemplate gives a template a new UUID. The old one is found no more,
// though storages made from it still name it.
func (s *Server) ReissueTemplate(uuid string) (newUUID string, err error) {
	err = s.withTemplate(uuid, func(c *cloud, o *object) {
		c.unindex(o)
		newUUID = c.newID()
		o.id = newUUID
		c.index(o)
	})
	return newUUID, err
}

// WithdrawTemplate takes a template away.
func (s *Server) WithdrawTemplate(uuid string) error { return s.withTemplate(uuid, (*cloud).unindex) }

func (s *Server) withTemplate(uuid string, edit func(*cloud, *object)) error {
	return s.withObject(uuid, func(c *cloud, o *object) error {
		if o.kind.name != kindTemplate {
			return fmt.Errorf("gridscaletest: %s %s is not a template", o.kind.name, uuid)
		}
		edit(c, o)
		return nil
	})
}
