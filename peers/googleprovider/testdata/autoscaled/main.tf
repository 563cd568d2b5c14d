# HTTPS from an autoscaled regional group, behind Cloud Armor.

resource "google_compute_region_instance_template" "web" {
  name         = "web"
  machine_type = "e2-small"
  tags         = ["web"]
  labels       = { tier = "front" }
  metadata     = { startup-script = "systemctl start shop" }
  disk {
    source_image = "debian-cloud/debian-12"
    disk_size_gb = 20
    disk_type    = "pd-balanced"
  }
  network_interface {
    network = "default"
  }
  service_account {
    scopes = ["cloud-platform"]
  }
}

resource "google_compute_health_check" "up" {
  name = "up"
  http_health_check {
    port = 8080
  }
}

resource "google_compute_region_instance_group_manager" "web" {
  name               = "web"
  base_instance_name = "web"
  version {
    instance_template = google_compute_region_instance_template.web.self_link
  }
  named_port {
    name = "http"
    port = 8080
  }
  auto_healing_policies {
    health_check      = google_compute_health_check.up.id
    initial_delay_sec = 120
  }
  update_policy {
    type                  = "PROACTIVE"
    minimal_action        = "REPLACE"
    max_surge_fixed       = 3
    max_unavailable_fixed = 0
  }
}

resource "google_compute_region_autoscaler" "web" {
  name   = "web"
  target = google_compute_region_instance_group_manager.web.id
  autoscaling_policy {
    min_replicas = 3
    max_replicas = 9
    cpu_utilization {
      target = 0.7
    }
    scaling_schedules {
      name                  = "mornings"
      min_required_replicas = 6
      schedule              = "0 8 * * 1-5"
      duration_sec          = 7200
    }
  }
}

resource "google_compute_security_policy" "armor" {
  name = "armor"
  rule {
    priority = 100
    action   = "deny(403)"
    match {
      expr {
        expression = "request.path.startsWith('/admin')"
      }
    }
  }
  rule {
    priority = 2147483647
    action   = "allow"
    match {
      versioned_expr = "SRC_IPS_V1"
      config {
        src_ip_ranges = ["*"]
      }
    }
  }
}

resource "google_compute_backend_service" "web" {
  name                  = "web"
  load_balancing_scheme = "EXTERNAL_MANAGED"
  health_checks         = [google_compute_health_check.up.id]
  security_policy       = google_compute_security_policy.armor.id
  backend {
    group = google_compute_region_instance_group_manager.web.instance_group
  }
}

resource "google_compute_url_map" "web" {
  name            = "web"
  default_service = google_compute_backend_service.web.id
}

resource "google_compute_ssl_certificate" "shop" {
  name        = "shop"
  certificate = file("cert.pem")
  private_key = file("key.pem")
}

resource "google_compute_ssl_policy" "modern" {
  name            = "modern"
  profile         = "MODERN"
  min_tls_version = "TLS_1_2"
}

resource "google_compute_target_https_proxy" "web" {
  name             = "web"
  url_map          = google_compute_url_map.web.id
  ssl_certificates = [google_compute_ssl_certificate.shop.id]
  ssl_policy       = google_compute_ssl_policy.modern.id
}

resource "google_compute_global_forwarding_rule" "web" {
  name                  = "web"
  load_balancing_scheme = "EXTERNAL_MANAGED"
  port_range            = "443"
  target                = google_compute_target_https_proxy.web.id
}
