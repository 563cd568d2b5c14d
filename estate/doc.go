// Package estate plans and applies manifests on many devices at once. One file,
// usually trueup.yaml, names the devices and the stacks that go on them:
//
//	devices:
//	  prod: {vendor: bigip, urls: [https://a.example, https://b.example], username: deploy, password: {env: PROD_PASSWORD}}
//	stacks:
//	  - {owner: shop, devices: [prod], files: [https.yaml], vars: {app: shop}}
//
// [Load] reads that file, [Estate.Deployments] reads the manifests of some or all
// of its stacks, and a [Runner] takes those to the devices. The package knows no
// vendor; package all below it has the four of this module.
package estate
