//! Each scene is written once and runs on both back ends. The GPU's runs need an adapter, so they are ignored by default.

/// Makes a test for each back end out of a function that takes one.
macro_rules! on_both_back_ends {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn cpu() {
                super::$name(quadrel::Backend::Cpu);
            }

            #[test]
            #[ignore = "needs a graphics adapter"]
            fn gpu() {
                super::$name(quadrel::Backend::Gpu);
            }
        }
    )*};
}

mod camera;
mod contract;
mod draping;
mod gpu;
mod hills;
mod id_render;
mod maps;
mod odd_files;
mod reference;
mod support;
