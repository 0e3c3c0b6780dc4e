//! Only `value` is ever called, but the vtable of `dyn Sensor` holds `fmt` too.
#![no_std]
use core::fmt::{self, Debug};

trait Sensor: Debug {
    fn value(&self) -> u32;
}

struct Thermometer(u32);

impl Sensor for Thermometer {
    fn value(&self) -> u32 {
        self.0
    }
}

impl Debug for Thermometer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Thermometer").field("kelvin", &self.0).finish()
    }
}

fn sample(sensor: &dyn Sensor) -> u32 {
    sensor.value()
}

#[unsafe(no_mangle)]
pub fn measure(kelvin: u32) -> u32 {
    sample(&Thermometer(kelvin))
}

#[unsafe(no_mangle)]
pub fn calibrate(raw: u32, scale: u32) -> u32 {
    raw / scale
}
