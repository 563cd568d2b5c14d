package gridscaletest

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"
)

const (
	kindService         = "paas_service"
	kindServiceTemplate = "paas_service_template"

	// ServicePasswordPrefix starts the password and the kubeconfig's token of every
	// platform service, so that a test can search output for a leak.
	ServicePasswordPrefix = "service-password-" //nolint:gosec // opens nothing
)

func paasKinds() []*kind {
	limit := objectOf(field{name: "resource", valid: someText, required: true}, field{name: "limit", valid: atLeast(1), required: true})
	return []*kind{
		{name: kindServiceTemplate, path: "paas/service_templates", frozen: true, fields: named(), check: func(*call, *change) error {
			return refuse(http.StatusForbidden, "service templates cannot be created")
		}},
		{name: kindService, path: "paas/services", billed: true, check: checkService, derive: deriveService, fields: named(
			field{name: "paas_service_template_uuid", valid: someText, required: true, class: writeOnly},
			field{name: "service_template_uuid", valid: someText, class: patchOnly},
			field{name: "network_uuid", valid: someText, refersTo: kindNetwork},
			field{name: "resource_limits", valid: listOf(limit), initial: []any{}},
			field{name: "parameters", valid: objectOf(), initial: doc{}},
		)},
	}
}

// addServiceTemplates offers a database and a cluster, each with a path of upgrades.
func (c *cloud) addServiceTemplates() {
	defer func(serial int) { c.serial = serial }(c.serial) // users' objects keep the UUIDs that they have always got
	id := func(n int) string { return fmt.Sprintf("00000000-0000-4000-8000-0000000aa5%02d", n) }
	ids := func(numbers []int) []any {
		list := []any{}
		for _, n := range numbers {
			list = append(list, id(n))
		}
		return list
	}
	schemas := map[string]doc{
		"postgres": {
			"pgaudit_log_bucket": doc{"type": "string"}, "pgaudit_log_secret_key": doc{"type": "string"},
			"pgaudit_log_rotation_frequency": doc{"type": "integer", "default": 5.0},
		},
		"mariadb":     {"mariadb_max_connections": doc{"type": "integer", "default": 4000.0}},
		"redis-store": {},
		"kubernetes": {
			"pools": doc{"type": "list", "required": true}, "k8s_hubble": doc{"type": "boolean", "default": false},
			"k8s_cluster_cidr": doc{"type": "string", "default": "10.244.0.0/16", "immutable": true},
		},
	}
	for n, t := range []struct {
		flavour, release, version, class string
		classes, versions                []int
	}{
		0: {"postgres", "15", "15.6-gs0", "standard", []int{1}, []int{2}},
		1: {"postgres", "15", "15.6-gs0", "high", nil, []int{3}},
		2: {"postgres", "16", "16.2-gs0", "standard", []int{3}, nil},
		3: {"postgres", "16", "16.2-gs0", "high", nil, nil},
		4: {"kubernetes", "1.30", "1.30.9-gs0", "", nil, []int{6}},
		5: {"kubernetes", "1.30", "1.30.10-gs0", "", nil, []int{6}},
		6: {"kubernetes", "1.31", "1.31.6-gs0", "", nil, nil},
		7: {"mariadb", "10.11", "10.11.7-gs0", "standard", nil, nil},
		8: {"redis-store", "7", "7.2.4-gs0", "standard", nil, nil},
	} {
		c.addBuiltIn(kindServiceTemplate, id(n), doc{
			"name": t.flavour + " " + t.version, "flavour": t.flavour, "release": t.release, "version": t.version, "performance_class": t.class,
			"active": true, "performance_class_updates": ids(t.classes), "version_upgrades": ids(t.versions), "parameters_schema": schemas[t.flavour],
		})
	}
}

func checkService(c *call, ch *change) error {
	if ch.creating {
		ch.next["service_template_uuid"], ch.reply["paas_service_uuid"] = c.body["paas_service_template_uuid"], ch.id
	}
	template, err := c.find(kindServiceTemplate, as[string](ch.next["service_template_uuid"]))
	if err != nil {
		return err
	}
	if ch.changes("service_template_uuid") {
		old := c.objects[ch.text("service_template_uuid")].fields
		if !slices.Contains(slices.Concat(as[[]any](old["performance_class_updates"]), as[[]any](old["version_upgrades"])), any(template.id)) {
			return invalid("the service cannot move to the template %s", template.id)
		}
	}
	ch.next["parameters"], err = ch.serviceParameters(as[doc](template.fields["parameters_schema"]))
	return err
}

// serviceParameters checks the parameters, and fills in the defaults.
func (ch *change) serviceParameters(schema doc) (doc, error) {
	pool := objectOf(
		field{name: "name", valid: someText, required: true}, field{name: "count", valid: atLeast(1), required: true},
		field{name: "cores", valid: atLeast(1), required: true}, field{name: "ram", valid: atLeast(1), required: true},
		field{name: "storage", valid: atLeast(1), required: true}, field{name: "storage_type", valid: oneOf(storageTypes[:]...), required: true},
	)
	types := map[any]validator{"string": anyText, "integer": atLeast(0), "boolean": boolean, "list": listOf(pool)}
	parameters := maps.Clone(as[doc](ch.next["parameters"]))
	for name, value := range parameters {
		if schema[name] == nil {
			return nil, invalid("parameters: %s is unknown", name)
		}
		if err := types[as[doc](schema[name])["type"]](value); err != nil {
			return nil, invalid("parameters: %s: %v", name, err)
		}
	}
	for name, raw := range schema {
		rule := as[doc](raw)
		if parameters[name] == nil && rule["default"] != nil {
			parameters[name] = rule["default"]
		}
		if rule["required"] == true && parameters[name] == nil {
			return nil, invalid("parameters: %s is required", name)
		}
		if rule["immutable"] == true && !ch.creating && parameters[name] != as[doc](ch.fields["parameters"])[name] {
			return nil, invalid("parameters: %s cannot be changed", name)
		}
	}
	return parameters, nil
}

func deriveService(c *call, o *object, view doc) {
	flavour := c.objects[o.text("service_template_uuid")].text("flavour")
	credential, port := doc{"type": "password", "username": flavour, "password": ServicePasswordPrefix + o.id}, 5432
	if flavour == "kubernetes" {
		credential, port = doc{
			"type": "kubeconfig", "kubeconfig": "users:\n- user:\n    token: " + ServicePasswordPrefix + o.id + "\n",
			"expiration_time": timestamp(o.created.Add(72 * time.Hour)),
		}, 6443
	}
	view["credentials"] = []any{credential}
	view["listen_ports"] = doc{fmt.Sprintf("fcfc::%x", o.serial): doc{flavour: port}}
}
