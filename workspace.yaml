load_from:
  - python_module:
      module_name: startup_assets.definitions
      location_name: fundcast
